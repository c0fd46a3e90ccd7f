--!strict
-- The Quarry, and what each Guild can do.

local common = require("./common")
local Quarry: Holder = common.Quarry

local EROSION = 24
local LARGEST_GIFT = 10

class { name = "quarry", members = { "Quarry" } }
asset { name = "Stone", owners = { "player", "quarry" }, perishable = true }

words {
    name = "guild",
    values = { "Stonemasons", "Logisticians", "Electricians" },
    aliases = { Stonemason = "Stonemasons", Logistician = "Logisticians", Electrician = "Electricians" },
}
switch { name = "Guild", of = "player", type = "guild", default = "Stonemasons" }

local function require_guild(engineer: Holder, guild: string)
    common.require_rule("The Quarry")
    check(engineer.Guild == guild, `{engineer} is not one of the {guild}`)
end

duty {
    name = "erosion",
    every = "day",
    clause = "The Quarry",
    help = "The Quarry erodes",
    run = function()
        if common.in_force("The Quarry") and not named("Game").Hiatus then
            revoke(Quarry, "Stone", math.min(EROSION, count(Quarry, "Stone")))
        end
    end,
}

action {
    name = "join",
    says = {
        "(join|switch to|move to) [the guild of] <guild: guild> ['s] [guild]",
        "become (a|one of the) <guild: guild>",
        "(change|switch|set) [my] guild to <guild: guild>",
        "@flip Guild",
    },
    clause = "Guilds",
    help = "Weekly: change your Guild.",
    example = "I join the Electricians.",
    by = "player",
    act = function(engineer, said)
        local guild = said.guild or said.value or fail("every Engineer is in a Guild")
        check(said.holder == nil or said.holder == engineer, "an Engineer changes only eir own Guild")
        check(engineer.Guild ~= guild, `{engineer} is already one of the {guild}`)
        call("atomica.limit", engineer, "change Guild", "week")
        engineer.Guild = guild
    end,
}

action {
    name = "mine",
    says = { "mine [[for|some] stone] [[from|in|at] the quarry]" },
    clause = "Guilds",
    help = "Daily, for Stonemasons: take 1 or 2 Stone from the Quarry.",
    example = "I mine.",
    by = "player",
    act = function(engineer)
        require_guild(engineer, "Stonemasons")
        check(count(Quarry, "Stone") > 0, "the Quarry is empty")
        call("atomica.limit", engineer, "mine", "day")
        transfer(Quarry, engineer, "Stone", math.min(roll(2, engineer.name), count(Quarry, "Stone")))
    end,
}

action {
    name = "give",
    says = { "@transfer Stone" },
    clause = "Guilds",
    help = "Daily, for Logisticians: give another Engineer 1 to 10 Stone.",
    example = "I give Bo 4 Stone.",
    by = "player",
    act = function(engineer, said)
        local lot = said.what[1]
        local amount = lot.count or count(engineer, "Stone")
        require_guild(engineer, "Logisticians")
        check((said.from or lot.owner or engineer) == engineer, "an Engineer gives only eir own Stone")
        check(said.to ~= engineer and is(said.to, "player"), "Stone is given to another Engineer")
        check(amount >= 1 and amount <= LARGEST_GIFT, `a gift is from 1 to {LARGEST_GIFT} Stone`)
        call("atomica.limit", engineer, "give Stone", "day")
        transfer(engineer, said.to, "Stone", amount)
    end,
}

return nil
