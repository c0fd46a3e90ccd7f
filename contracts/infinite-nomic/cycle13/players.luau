--!strict
-- Joining, reputation and winning.

local Game: Holder = require("./common").Game

local WAIT_TO_REJOIN = 7 * DAY
local REPUTABLE_AFTER = 7 * DAY
local FOUNDING_PERIOD = 3 * DAY
local ORBS_TO_WIN = 100

asset { name = "Orb", owners = { "player" }, perishable = true }
switch { name = "Winner", of = "game", type = "list of person" }
switch { name = "Began", type = "time", internal = true }
switch { name = "Joined", of = "player", type = "time", internal = true }
switch { name = "Left", of = "person", type = "time", internal = true }

switch {
    name = "Reputable",
    of = "player",
    type = "flag",
    derived = function(player)
        local joined = player.Joined or this().Began
        return joined < this().Began + FOUNDING_PERIOD or now() >= joined + REPUTABLE_AFTER
    end,
}

on {
    name = "the cycle begins",
    event = "install",
    run = function()
        this().Began = this().Began or now()
    end,
}

on {
    name = "joining",
    event = "joined",
    run = function(event)
        local player = event.actor
        if player.Left and now() < player.Left + WAIT_TO_REJOIN then
            fail(
                `{player} was a player in the last 7 days, and can return at {date(
                    player.Left + WAIT_TO_REJOIN
                )}`
            )
        end
        player.Joined = now()
    end,
}

on {
    name = "leaving",
    event = "left",
    run = function(event)
        event.actor.Left = now()
    end,
}

local players = {}

-- Finds any winners, and says whether the cycle is over.
function players.is_won(): boolean
    if #Game.Winner > 0 then
        return true
    end
    local winners = {}
    for _, holding in owners("Orb") do
        if holding.count >= ORBS_TO_WIN then
            table.insert(winners, holding.owner.name)
        end
    end
    if #winners > 0 then
        Game.Winner = winners
        announce(
            "The cycle is won",
            `The cycle ends. With {ORBS_TO_WIN} Orbs or more: {table.concat(winners, ", ")}.`
        )
    end
    return #winners > 0
end

standing {
    name = "winning",
    watches = { "Orb", "Winner" },
    run = function()
        players.is_won()
    end,
}

on {
    name = "nothing after the end",
    event = "before act",
    run = function()
        check(#Game.Winner == 0, "the cycle has been won, and is over")
    end,
}

return players
