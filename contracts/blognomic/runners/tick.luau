--!strict
-- The Tick, and the wait for it.

local common = require("./common")
local features = require("./features")
local grid = require("./grid")
local runners = require("./runners")
local stacks = require("./stacks")
local Game: Holder, Grue: Holder = common.Game, common.Grue

local SHORTEST_WATCH = 12 * HOUR
local REMIND_AFTER = 24 * HOUR
local REMIND_THE_LAST_AFTER = 8 * HOUR
-- So that a Runner who enters late is not reminded before e has had time to choose.
local GRACE_ON_ENTERING = HOUR
local DEREZ_AFTER = 48 * HOUR
local SHUTDOWN_TICKS_TO_WIN = 3
local GRUE_WAKES_AT = 10

switch { name = "Watch Number", of = "game", default = 1, min = 1 }
switch { name = "Shutdown Ticks", of = "game", default = 0, min = 0 }
-- By Atomica's clock.
switch { name = "Last Tick", default = 0, internal = true }

local function runners_on(switch: string, value: string): { Holder }
    return common.where(runners.live(), function(runner)
        return grid.cell(runner.Location)[switch] == value
    end)
end

local function shut_down()
    local in_exit = runners_on("Value", "Exit")
    if Game["Shutdown Ticks"] >= SHUTDOWN_TICKS_TO_WIN then
        local best, leaders = 1, {}
        for _, runner in in_exit do
            if runner["Number-Crunches"] > best then
                best, leaders = runner["Number-Crunches"], {}
            end
            if runner["Number-Crunches"] == best then
                table.insert(leaders, runner)
            end
        end
        if #leaders == 1 and not leaders[1].Victory then
            leaders[1].Victory = true
            announce(`{leaders[1]} has escaped`, `{leaders[1]} has achieved Victory, and may declare it.`)
        end
    end
    Game["Shutdown Ticks"] = if #in_exit > 0 then Game["Shutdown Ticks"] + 1 else 0
end

local function grues_next_place(lair: string): string
    local function step(direction: string): string?
        local place = grid.next_to(lair, direction)
        return if place and grid.is_open(place) then place else nil
    end
    local prey = common.where(runners.live(), function(runner)
        return grid.in_line(lair, runner.Location)
    end)
    local directions = grid.DIRECTIONS
    if #prey > 0 then
        local unblocked = common.where(directions, step)
        local hunting = common.where(unblocked, function(direction)
            return #common.where(prey, function(runner)
                return grid.faces(lair, direction, runner.Location)
            end) > 0
        end)
        directions = if #hunting > 0 then hunting else unblocked
    end
    return #directions > 0 and step(common.any_of(directions, "the Grue")) or lair
end

local function move_everyone()
    Grue.Location = Grue.Location and grues_next_place(Grue.Location)
    for _, runner in runners.live() do
        local place = grid.next_to(runner.Location, runner.Heading)
        if place and grid.value(place) ~= "Firewall" then
            runners.move(runner, place)
        end
    end
    runners.feed_the_grue()
    runners.note_encounters()
end

local function drain_batteries()
    local drained = { Grue.Location }
    for _, runner in runners_on("Value", "Battery") do
        runner.Power += 1
        table.insert(drained, runner.Location)
    end
    for _, place in drained do
        if grid.value(place) == "Battery" then
            grid.cell(place).Value = "Empty"
        end
    end
end

local function burn()
    for _, runner in runners_on("Colour", "Yellow") do
        if runner.Power > 0 then
            runner.Power -= 1
        elseif common.in_force("The Stack") then
            stacks.insert(runner, "junk.c", hidden_roll(#runner.Stack + 1, `{runner} burning`) - 1)
            stacks.overflow_if_full(runner)
        end
    end
end

local function tick()
    if common.in_force("The Exit") then
        shut_down()
    end
    move_everyone()
    if common.in_force("Power") then
        drain_batteries()
    end
    burn()
    common.clear("Heading")
    common.clear("Since the Tick")
    stacks.remove_yanked()
    Game["Watch Number"] += 1
    this()["Last Tick"] = common.clock()

    local downloading = #common.where(runners.live(), function(runner)
        return runner.Downloading
    end)
    local news = { `Runners who downloaded: {downloading}.` }
    if
        common.in_force("The Lines")
        and (#grid.with_value("Battery") == 0 or 2 * downloading > #runners.live())
    then
        local added = features.load()
        table.insert(news, `Stratum {Game.Stratum} is loaded. Its Features: {common.listed(added, "none")}.`)
    end
    common.clear("Downloading")
    if Grue.Location == nil and Game["Watch Number"] >= GRUE_WAKES_AT and common.in_force("The Grue") then
        Grue.Location = common.any_of(common.where(features.dormant(), grid.is_open), "the lair")
    end

    runners.note_encounters()
    for _, runner in runners.live() do
        tell(runner, `Your status at Watch {Game["Watch Number"]}`, runners.status(runner))
    end
    table.insert(news, `In the Alpha Sector: {common.listed(runners_on("Colour", "Red"), "nobody")}.`)
    announce(
        `Watch {Game["Watch Number"]}`,
        `The Watch Number is {Game["Watch Number"]}.\n\n{table.concat(news, "\n\n")}`
    )
end

-- The Gridmaster's soonest duty, and its time by Atomica's clock.
local function next_duty(): (Time?, (() -> ())?)
    local soonest: Time?, found: (() -> ())? = nil, nil
    local function add(time: Time, duty: () -> ())
        if soonest == nil or time < soonest then
            soonest, found = time, duty
        end
    end
    local last_tick, live = this()["Last Tick"], runners.live()
    local undecided = common.where(live, function(runner)
        return runner.Heading == nil
    end)
    if #live > 0 and #undecided == 0 then
        add(last_tick + SHORTEST_WATCH, tick)
    end
    for _, runner in undecided do
        local entered = runner["Entered At"] or common.clock()
        local deadline = math.max(last_tick, entered) + DEREZ_AFTER
        if not runners.has(runner, "reminded") then
            local wait = if #undecided == 1 then REMIND_THE_LAST_AFTER else REMIND_AFTER
            add(math.min(deadline, math.max(last_tick + wait, entered + GRACE_ON_ENTERING)), function()
                runners.record(runner, "reminded")
                if common.clock() < deadline then
                    local when = date(call("atomica.when", deadline))
                    tell(
                        runner,
                        "You have no Heading",
                        `Write "I head north." or "I stay put." by {when}, or you will be derezzed.`
                    )
                end
            end)
        end
        add(deadline, function()
            runners.derez(runner)
            tell(runner, "You have been derezzed", "You had no Heading for 48 hours. You may enter again.")
        end)
    end
    return soonest, found
end

local function plan()
    local time = next_duty()
    local due = time and common.in_force("Running") and call("atomica.when", time)
    if due then
        schedule("watch", due)
    else
        cancel("watch")
    end
end

-- Private, since when it is due tells who has chosen a Heading.
timer {
    name = "watch",
    order = 20,
    private = true,
    clause = "Running",
    help = "The Gridmaster keeps the watch",
    run = function()
        local time, duty = next_duty()
        if time and duty and time <= common.clock() then
            duty()
        end
        plan()
    end,
}

standing {
    name = "the next duty",
    watches = { "player", "Location", "Heading", "Hiatus", "Last Tick", "Repealed" },
    order = 80,
    run = plan,
}

return nil
