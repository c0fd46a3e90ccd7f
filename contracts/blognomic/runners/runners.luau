--!strict
-- Where Runners are, and what follows from that at once.

local common = require("./common")
local grid = require("./grid")
local stacks = require("./stacks")
local Grue: Holder = common.Grue

local LONGEST_SPOOR = 3
local TRIGGER_LASTS = DAY

words {
    name = "heading",
    values = { "North", "South", "East", "West", "Stay Put" },
    aliases = { N = "North", S = "South", E = "East", W = "West" },
}

switch { name = "Location", of = "player", type = "place", private = true }
switch { name = "Heading", of = "player", type = "heading", private = true }
switch { name = "Spoor", of = "player", type = "list of place", private = true }
switch { name = "Power", of = "player", default = 0, min = 0, private = true }
switch { name = "Number-Crunches", of = "player", default = 0, min = 0, private = true }
switch { name = "Downloading", of = "player", default = false, private = true }
switch { name = "Ping", of = "player", type = "place" }

class { name = "grue", members = { "Grue" } }
switch { name = "Location", of = "grue", type = "place", private = true }

switch { name = "Entered At", of = "player", type = "time", internal = true, private = true }
-- Who was Nearby when e was last told.
switch { name = "Company", of = "player", type = "list of person", internal = true, private = true }
-- What has happened once since the last Tick: "executed", "derezzed" or "reminded".
switch { name = "Since the Tick", of = "player", type = "list of text", internal = true, private = true }
switch { name = "Events", of = "player", internal = true, private = true }

-- What lets a Runner trigger a Disk: `other` is the Runner concerned, and `position` that of a link.c.
export type Event = { disk: string, at: Time, other: Holder?, position: number? }

local runners = {}

function runners.live(): { Holder }
    return common.where(members("player"), function(runner)
        return runner.Location
    end)
end

function runners.place_of(runner: Holder): string
    return runner.Location or fail(`{runner} is not Live, and must first enter the grid`)
end

function runners.nearby(runner: Holder): { Holder }
    local place = runner.Location
    return common.where(members("player"), function(other)
        return place and other ~= runner and other.Location == place
    end)
end

function runners.has(runner: Holder, deed: string): boolean
    return table.find(runner["Since the Tick"], deed) ~= nil
end

function runners.record(runner: Holder, deed: string)
    runner["Since the Tick"] = { deed, table.unpack(runner["Since the Tick"]) }
end

-- Nil takes em off the grid.
function runners.move(runner: Holder, place: string?)
    local left = runner.Location
    if left and left ~= place then
        local spoor = runner.Spoor
        table.insert(spoor, 1, left)
        while #spoor > LONGEST_SPOOR do
            runner.Ping = table.remove(spoor)
        end
        runner.Spoor = spoor
    end
    runner.Location = place
end

function runners.derez(runner: Holder)
    runners.move(runner, nil)
    runner.Heading = nil
    runner.Downloading = nil
    runner.Power = nil
    runner["Entered At"] = nil
end

function runners.status(runner: Holder): string
    return table.concat({
        `Location: {runner.Location or "nothing"}`,
        `Spoor: {common.listed(runner.Spoor, "nothing")}`,
        `Power: {runner.Power}`,
        `Number-Crunches: {runner["Number-Crunches"]}`,
        `Nearby: {common.listed(runners.nearby(runner), "nobody")}`,
    }, "\n")
end

-- Those of the last 24 hours that are unused, the oldest first.
function runners.events(runner: Holder): { Event }
    local clock = common.clock()
    local events: { Event } = runner.Events or {}
    return common.where(events, function(event: Event)
        return clock < event.at + TRIGGER_LASTS
    end)
end

function runners.add_event(runner: Holder, disk: string, what: string, other: Holder?, position: number?)
    local events = runners.events(runner)
    table.insert(events, { disk = disk, at = common.clock(), other = other, position = position })
    runner.Events = events
    if table.find(runner.Stack, disk) and common.in_force("Disks") then
        tell(
            runner,
            `You may trigger {disk}`,
            `{what}. You may trigger {disk} once for that, within 24 hours.`
        )
    end
end

function runners.feed_the_grue()
    local lair = Grue.Location
    for _, runner in runners.live() do
        if runner.Location == lair then
            runners.derez(runner)
            if #runner.Stack > 0 then
                stacks.remove(runner, #runner.Stack)
            end
            tell(
                runner,
                "You have been eaten by the Grue",
                "You are derezzed, and have lost any top Disk. You may enter again."
            )
            announce(
                `{runner} has been eaten by the Grue`,
                `{runner} is derezzed, and has lost any top Disk.`
            )
        end
    end
end

-- Notes who has met or parted, and gives the Runners whose company has changed.
function runners.note_encounters(): { Holder }
    local changed = {}
    for _, runner in members("player") do
        local before, company = runner.Company, runners.nearby(runner)
        if common.listed(before, "") ~= common.listed(company, "") then
            runner.Company = company
            table.insert(changed, runner)
            for _, other in company do
                if not table.find(before, other) then
                    runners.add_event(runner, "meet.c", `You have met {other}`, other, nil)
                end
            end
        end
    end
    return changed
end

standing {
    name = "on the grid",
    watches = { "player", "Location", "Activity", "Stack", "Capacity" },
    order = 30,
    run = function()
        runners.feed_the_grue()
        for _, runner in members("player") do
            if runner.Location and runner.Activity == "Idle" then
                runners.derez(runner)
            end
            runner["Entered At"] = if runner.Location then runner["Entered At"] or common.clock() else nil
            stacks.overflow_if_full(runner)
        end
        for _, runner in runners.note_encounters() do
            tell(runner, "Who is Nearby has changed", runners.status(runner))
        end
    end,
}

return runners
