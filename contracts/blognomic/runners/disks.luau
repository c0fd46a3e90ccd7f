--!strict
-- What each Disk does.

local choices = require("./choices")
local common = require("./common")
local features = require("./features")
local grid = require("./grid")
local runners = require("./runners")
local stacks = require("./stacks")

local FIND_RANGE = 3
local MOST_WALLS = 3
local CAPACITY_GAINED = 3
local MOST_FEATURES = 2

-- One running of a Disk, which lies at `position` in the Stack of `owner`, or else in the Heap at `heap`.
-- `event` is what triggered it, if anything did.
export type Run = {
    runner: Holder,
    disk: string,
    chosen: any,
    owner: Holder?,
    position: number?,
    heap: string?,
    event: any,
}

local effects: { [string]: (Run) -> () } = {}
local disks = {}

function disks.pay(runner: Holder, power: number)
    check(runner.Power >= power, `that takes {power} Power, and {runner} has {runner.Power}`)
    runner.Power -= power
end

-- Tells whoever may trigger a Disk because of this one, then runs it.
function disks.run(run: Run)
    local runner, disk, position = run.runner, run.disk, run.position
    local is_trigger_only = disk == "link.c" or disk == "meet.c"
    check(run.event or not is_trigger_only, `{disk} runs only when it is triggered`)
    if run.owner == runner and position and runner.Stack[position - 1] == "link.c" then
        runners.add_event(runner, "link.c", `Your {disk}, just above link.c, has run`, nil, position - 1)
    end
    if disk ~= "flow.c" then
        for _, other in runners.nearby(runner) do
            runners.add_event(other, "flow.c", `{runner} has run a Disk Nearby`, runner, nil)
        end
    end
    effects[disk](run)
end

local function choose(run: Run, sort: string): any
    return choices.one(run.chosen, sort, run.disk)
end

local function distinct(run: Run, sort: string): { any }
    local all = choices.all(run.chosen, sort)
    for position, choice in all do
        check(table.find(all, choice) == position, `{sort} {choice} is chosen twice`)
    end
    return all
end

local function cell_with(run: Run, value: string): string
    local place = choose(run, "Cell")
    check(grid.value(place) == value, `{place} is not a {value}`)
    return place
end

local function heap_in_line(run: Run, place: string, disk: string)
    check(grid.in_line(run.runner.Location, place), `{place} is not in {run.runner}'s row or column`)
    stacks.require_in_heap(place, disk)
end

local function require_red(run: Run)
    check(grid.cell(run.runner.Location).Colour == "Red", `{run.disk} runs only on a Red Cell`)
end

local function top_of(runner: Holder): string
    return runner.Stack[#runner.Stack] or fail(`{runner}'s Stack is empty`)
end

effects["yank.c"] = function(run: Run)
    local disk, place = choose(run, "Disk"), choose(run, "Cell")
    common.require_rule("The Stack")
    heap_in_line(run, place, disk)
    stacks.insert(run.runner, disk, 0)
    stacks.mark_yanked(place, disk)
end

effects["jump.c"] = function(run: Run)
    runners.move(run.runner, cell_with(run, "Terminal"))
end

effects["halt.c"] = function(run: Run)
    grid.cell(cell_with(run, "Terminal")).Value = "Empty"
    disks.pay(run.runner, 1)
end

effects["swap.c"] = function(run: Run)
    local runner = run.runner
    local first, second =
        stacks.position(runner, choose(run, "Index")), stacks.position(runner, choose(run, "Index"))
    check(first ~= second, "swap.c needs two different Indexes")
    local stack = runner.Stack
    stack[first], stack[second] = stack[second], stack[first]
    runner.Stack = stack
end

effects["copy.c"] = function(run: Run)
    local stack = run.runner.Stack
    stack[stacks.position(run.runner, choose(run, "Index"))] = top_of(choose(run, "Runner"))
    run.runner.Stack = stack
end

effects["find.c"] = function(run: Run)
    local lair, found = common.Grue.Location, {}
    for _, other in runners.live() do
        if other ~= run.runner and grid.distance(run.runner.Location, other.Location) <= FIND_RANGE then
            table.insert(found, `{other} at {other.Location}`)
        end
    end
    say(if lair then `The Grue is at {lair}.` else "The Grue is not on the grid.")
    say(`Within {FIND_RANGE} steps: {common.listed(found, "nobody")}.`)
end

effects["wall.c"] = function(run: Run)
    local places = distinct(run, "Cell")
    check(#places >= 1 and #places <= MOST_WALLS, `wall.c needs from 1 to {MOST_WALLS} Cells`)
    for _, place in places do
        check(grid.value(place) == "Empty", `{place} is not Empty`)
        grid.cell(place).Value = "Firewall"
    end
end

effects["sell.c"] = function(run: Run)
    local runner, positions = run.runner, {}
    for _, index in distinct(run, "Index") do
        table.insert(positions, stacks.position(runner, index))
    end
    table.sort(positions)
    for last = #positions, 1, -1 do
        stacks.remove(runner, positions[last])
    end
    local from_heap = choices.all(run.chosen, "Disk")
    for _, disk in from_heap do
        stacks.take_from_heap(runner.Location, disk)
    end
    for _, place in choices.all(run.chosen, "Cell") do
        check(place == runner.Location, "sell.c reaches only the Heap of one's own Cell")
    end
    runner.Power += #positions + #from_heap
end

effects["gain.c"] = function(run: Run)
    require_red(run)
    run.runner.Capacity += CAPACITY_GAINED
    if run.heap then
        stacks.take_from_heap(run.heap, run.disk)
    else
        stacks.remove(run.owner :: Holder, run.position :: number)
    end
end

effects["send.c"] = function(run: Run)
    require_red(run)
    common.require_rule("The Stack")
    local disk, place = choose(run, "Disk"), choices.next(run.chosen, "Cell")
    local target, index = choose(run, "Runner"), choose(run, "Index")
    local height = #target.Stack
    local lowest = math.min(1, height)
    check(index >= lowest and index <= height, `a Disk can be sent to {target}'s Index {lowest} to {height}`)
    if place then
        heap_in_line(run, place, disk)
        stacks.take_from_heap(place, disk)
    else
        check(disk == "junk.c", `send.c needs the Cell whose Heap has {disk}`)
    end
    stacks.insert(target, disk, index)
end

effects["junk.c"] = function()
    say("junk.c does nothing.")
end

effects["hack.c"] = function(run: Run)
    local wanted = choices.all(run.chosen, "Feature")
    check(#wanted <= MOST_FEATURES, `hack.c picks at most {MOST_FEATURES} Features`)
    common.require_rule("The Lines")
    disks.pay(run.runner, 3)
    features.hack(run.runner, wanted)
end

local function paints(colour: string): (Run) -> ()
    return function(run: Run)
        local first, second = choose(run, "Cell"), choose(run, "Cell")
        check(grid.distance(first, second) == 1, `{first} and {second} are not adjacent`)
        for _, place in { first, second } do
            local cell = grid.cell(place)
            check(cell.Colour ~= "Red" and cell.Value ~= "Exit", `{place} cannot be recoloured`)
            cell.Colour = colour
        end
    end
end

effects["save.c"] = paints("Green")
effects["alph.c"] = paints("Red")
effects["fire.c"] = paints("Yellow")

effects["link.c"] = function(run: Run)
    local position = run.position :: number - 1
    local below = run.runner.Stack[position] or fail("there is no Disk below link.c")
    disks.run {
        runner = run.runner,
        disk = below,
        chosen = run.chosen,
        owner = run.runner,
        position = position,
    }
end

effects["flow.c"] = function(run: Run)
    local target: Holder = if run.event then run.event.other else choose(run, "Runner")
    check(run.event or table.find(runners.nearby(run.runner), target), `{target} is not Nearby`)
    if is(target, "player") and target.Power > 0 then
        target.Power -= 1
        run.runner.Power += 1
        say(`{run.runner} takes 1 Power from {target}.`)
        tell(target, "You have lost 1 Power", `{run.runner} took it with flow.c.`)
    else
        say(`{target} has no Power to take.`)
    end
end

effects["meet.c"] = function(run: Run)
    local other = run.event.other
    check(is(other, "player"), `{other} is not a Runner`)
    disks.run {
        runner = run.runner,
        disk = top_of(other),
        chosen = run.chosen,
        owner = other,
        position = #other.Stack,
    }
end

return disks
