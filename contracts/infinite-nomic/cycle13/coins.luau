--!strict
local common = require("./common")

local MOST_DICE = 1000

for _, name in { "Coin", "Nomicube", "Token" } do
    asset { name = name, owners = { "player" }, perishable = true }
end

switch { name = "SCRS", of = "player", default = 6, called = { "Standard Coin Roll Sides" } }
switch { name = "SCRC", of = "player", default = 1, max = MOST_DICE, called = { "Standard Coin Roll Count" } }

action {
    name = "generate coins",
    says = {
        "(generate|roll for) [my|some] coins [(for|in) (this|the) phase|this phase]",
        "(take|perform|do|use) [the] generate coins [action]",
    },
    clause = "Generate Coins",
    help = "Once a phase, roll SCRC dice of SCRS sides and gain that many Coins.",
    example = "I generate coins.",
    by = "player",
    act = function(player)
        local dice, sides = player.SCRC, player.SCRS
        check(dice > 0 and sides > 0, `{player}'s SCRC and SCRS must both be positive`)
        common.once_a_phase(player, "generate coins")
        local total = 0
        for _ = 1, dice do
            total += roll(sides, player.name)
        end
        say(`{player} rolls {dice}d{sides} and gets {total}.`)
        grant(player, "Coin", total)
    end,
}

on {
    name = "first moves",
    event = "welcome",
    run = function()
        return { "I generate coins.", "I nominate myself for Mayor.", "I stand for Judge." }
    end,
}

return nil
