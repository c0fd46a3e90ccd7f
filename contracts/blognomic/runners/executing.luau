--!strict
-- The two ways to run a Disk.

local choices = require("./choices")
local common = require("./common")
local disks = require("./disks")
local grid = require("./grid")
local runners = require("./runners")
local stacks = require("./stacks")

local DEEPEST_OFF_A_TERMINAL = 1
local FROM_OWN_HEAP = 2
local FROM_ANOTHER_HEAP = 6
local TRIGGERS = { "link.c", "flow.c", "meet.c" }

-- Parts "at A1, choosing B2" into the Heap and the choices.
local function heap_and_choices(written: string): (string?, string)
    local lowered = written:lower()
    for _, start in { "at", "from", "in" } do
        for _, middle in { "", "cell ", "the heap at ", "the heap in ", "the heap of " } do
            local place, rest = lowered:match(`^{start} {middle}(%a%d+)()`)
            if place then
                return grid.read(place), written:sub(rest :: any)
            end
        end
    end
    return nil, written
end

local function price_in_stack(runner: Holder, position: number, is_on_terminal: boolean): number
    local index = #runner.Stack - position
    check(
        is_on_terminal or index <= DEEPEST_OFF_A_TERMINAL,
        `off a Terminal, a Disk at Index {index} cannot be executed`
    )
    return if is_on_terminal then index // 2 else index + 1
end

common.order {
    name = "execute",
    says = { "(execute|run|activate) [my] [disk] <disk: disk> [<rest: words>]" },
    clause = "Disks",
    help = 'Run a Disk, once between Ticks. From a Terminal, "find.c at A1" is one in a Terminal\'s Heap.',
    example = "I execute wall.c, choosing E6 and F5.",
    act = function(runner, said)
        local place, disk = runners.place_of(runner), said.disk
        check(not runners.has(runner, "executed"), `{runner} has already executed since the last Tick`)
        check(not runner.Downloading, `{runner} is Downloading`)
        runners.record(runner, "executed")

        local heap, rest = heap_and_choices(said.rest or "")
        local run: any = { runner = runner, disk = disk, chosen = choices.read(rest, runner), heap = heap }
        local is_on_terminal = grid.value(place) == "Terminal"
        if heap then
            check(is_on_terminal, "a Disk in a Heap is executed only from a Terminal")
            check(grid.value(heap) == "Terminal", `{heap} is not a Terminal`)
            stacks.require_in_heap(heap, disk)
            disks.pay(runner, if heap == place then FROM_OWN_HEAP else FROM_ANOTHER_HEAP)
        else
            run.owner, run.position = runner, stacks.topmost(runner, disk)
            disks.pay(runner, price_in_stack(runner, run.position, is_on_terminal))
        end
        disks.run(run)
        choices.require_all_used(run.chosen, disk)
    end,
}

-- Uses up the latest event for a Disk, or the latest that concerns the Runner chosen.
local function use_event(runner: Holder, disk: string, other: Holder?): any
    local events = runners.events(runner)
    for position = #events, 1, -1 do
        local event = events[position]
        if event.disk == disk and (other == nil or event.other == other) then
            table.remove(events, position)
            runner.Events = events
            return event
        end
    end
    return fail(`{disk} has no unused event{if other then ` with {other}` else ""} in the last 24 hours`)
end

common.order {
    name = "trigger",
    says = { "trigger [my] [disk] <disk: disk> [<rest: words>]" },
    clause = "Disks",
    help = "Run link.c, flow.c or meet.c for free, once for each event and within 24 hours of it.",
    example = "I trigger meet.c, choosing Bo, then E6 and F5.",
    act = function(runner, said)
        runners.place_of(runner)
        local disk: string = said.disk
        check(table.find(TRIGGERS, disk), `{disk} has no trigger`)
        local position, chosen = stacks.topmost(runner, disk), choices.read(said.rest or "", runner)
        local event =
            use_event(runner, disk, if disk == "link.c" then nil else choices.next(chosen, "Runner"))
        if event.position and runner.Stack[event.position] == disk then
            position = event.position
        end
        disks.run {
            runner = runner,
            disk = disk,
            chosen = chosen,
            owner = runner,
            position = position,
            event = event,
        }
        choices.require_all_used(chosen, disk)
    end,
}

return nil
