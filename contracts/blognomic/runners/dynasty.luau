--!strict
-- How the dynasty starts and ends.

local common = require("./common")
local grid = require("./grid")

-- Each rule, then its switches.
local SWITCHES = {
    { "Basic Grid Rules", "Value", "Colour", "Location", "Spoor", "Ping", "Company" },
    { "Running", "Heading", "Downloading", "Watch Number", "Since the Tick" },
    { "Power", "Power" },
    { "The Lines", "Stratum", "Hack" },
    { "Disks", "Events" },
    { "The Stack", "Stack", "Capacity" },
    { "The Heap", "Heap", "Yanked" },
    { "The Exit", "Number-Crunches", "Shutdown Ticks" },
}

-- Resets the switches of one rule, or of all, on the holders of a class.
local function reset(only_rule: string?, class: string)
    for _, row in SWITCHES do
        for position = 2, if only_rule == nil or only_rule == row[1] then #row else 0 do
            for _, holder in flipped(row[position]) do
                if is(holder, class) then
                    holder[row[position]] = nil
                end
            end
        end
    end
end

local function start()
    reset(nil, "holder")
    this()["Last Tick"] = common.clock()
end

on {
    name = "the dynasty begins",
    event = "install",
    run = function(event)
        if not event.replaced then
            common.Game["Word for Player"] = "Runner"
            start()
        end
    end,
}

on { name = "a new dynasty", event = "ascension", run = start }

on {
    name = "a victory",
    event = "victory",
    run = function()
        reset(nil, "player")
    end,
}

on {
    name = "who may declare victory",
    event = "claim of victory",
    run = function(event)
        check(
            event.actor.Victory or not common.in_force("The Exit"),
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
        reset(event.rule, "holder")
        if event.rule == "The Grue" then
            common.Grue.Location = nil
        elseif event.rule == "The Exit" then
            for _, place in grid.with_value("Exit") do
                grid.cell(place).Value, grid.cell(place).Colour = nil, nil
            end
        end
    end,
}

return nil
