--!strict
-- How the dynasty starts and ends.

local building = require("./building")
local common = require("./common")

local FULL_QUARRY = 720
local SWITCH_OF = { Focus = "Focus", Accidents = "Accidents", Guilds = "Guild", ["Topping Out"] = "Builds" }

local function destroy_stone(class: string)
    for _, holding in owners("Stone") do
        if is(holding.owner, class) then
            revoke(holding.owner, "Stone", holding.count)
        end
    end
end

local function reset_engineers()
    for _, switch in { "Focus", "Accidents", "Builds", "Guild" } do
        common.clear(switch)
    end
    destroy_stone("player")
end

local function start()
    reset_engineers()
    building.start(0)
    destroy_stone("quarry")
    grant(common.Quarry, "Stone", if common.in_force("The Quarry") then FULL_QUARRY else 0)
end

on {
    name = "the dynasty begins",
    event = "install",
    run = function(event)
        if not event.replaced then
            named("Game")["Word for Player"] = "Engineer"
            named("Game")["Word for Emperor"] = "City Architect"
            start()
        end
    end,
}

on { name = "a new dynasty", event = "ascension", run = start }
on { name = "a victory", event = "victory", run = reset_engineers }

on {
    name = "who may declare victory",
    event = "claim of victory",
    run = function(event)
        check(
            event.actor.Victory or not common.in_force("Topping Out"),
            `{event.actor} has not achieved Victory`
        )
    end,
}

on {
    name = "any act keeps a player Active",
    event = "after act",
    run = function(act)
        call("atomica.stir", act.actor)
    end,
}

on {
    name = "a repeal",
    event = "repealed",
    run = function(event)
        if event.rule == "The Building" then
            building.start(0)
        elseif event.rule == "The Quarry" then
            destroy_stone("holder")
        elseif SWITCH_OF[event.rule] then
            common.clear(SWITCH_OF[event.rule])
        end
    end,
}

on {
    name = "first moves",
    event = "welcome",
    run = function()
        return { "I build with block 1, spending 25 Focus.", "I mine.", "I join the Electricians." }
    end,
}

return nil
