--!strict
-- Disks, in Stacks and Heaps. A Stack's last Disk is its top, and has Index 0.

local common = require("./common")
local grid = require("./grid")

local SIZES: { { any } } = {
    { "yank.c", 2 },
    { "jump.c", 2 },
    { "halt.c", 3 },
    { "swap.c", 2 },
    { "copy.c", 2 },
    { "find.c", 1 },
    { "wall.c", 2 },
    { "sell.c", 3 },
    { "gain.c", 1 },
    { "send.c", 2 },
    { "junk.c", 2 },
    { "hack.c", 5 },
    { "save.c", 2 },
    { "alph.c", 3 },
    { "fire.c", 3 },
    { "link.c", 1 },
    { "flow.c", 3 },
    { "meet.c", 3 },
}

local disks: { string }, size_of: { [string]: number } = {}, {}
for _, entry in SIZES do
    table.insert(disks, entry[1] :: string)
    size_of[entry[1]] = entry[2]
end

words { name = "disk", values = disks }
switch { name = "Stack", of = "player", type = "list of disk" }
switch { name = "Capacity", of = "player", default = 10, min = 0 }
switch { name = "Heap", of = "cell", type = "list of disk" }
-- The Disks of the Heap that leave at the next Tick.
switch { name = "Yanked", of = "cell", type = "list of disk", internal = true, private = true }

local stacks = {}
stacks.DISKS = disks

function stacks.size(stack: { string }): number
    local total = 0
    for _, disk in stack do
        total += size_of[disk]
    end
    return total
end

-- The position in the list of the Disk at an Index.
function stacks.position(runner: Holder, index: number): number
    local height = #runner.Stack
    check(index >= 0 and index < height, `{runner}'s Stack has no Index {index}`)
    return height - index
end

function stacks.topmost(runner: Holder, disk: string): number
    local stack = runner.Stack
    for position = #stack, 1, -1 do
        if stack[position] == disk then
            return position
        end
    end
    return fail(`{runner}'s Stack has no {disk}`)
end

function stacks.insert(runner: Holder, disk: string, index: number)
    local stack = runner.Stack
    table.insert(stack, #stack + 1 - index, disk)
    runner.Stack = stack
end

function stacks.remove(runner: Holder, position: number): string
    local stack = runner.Stack
    local disk = table.remove(stack, position)
    runner.Stack = stack
    return disk :: string
end

function stacks.add_to_heap(place: string, disk: string)
    local heap = grid.cell(place).Heap
    table.insert(heap, disk)
    grid.cell(place).Heap = heap
end

function stacks.require_in_heap(place: string, disk: string)
    check(table.find(grid.cell(place).Heap, disk), `the Heap at {place} has no {disk}`)
end

local function copies(list: { string }, disk: string): number
    return #common.where(list, function(other)
        return other == disk
    end)
end

local function without(list: { string }, disk: string): { string }
    local position = table.find(list, disk)
    if position then
        table.remove(list, position)
    end
    return list
end

-- Takes a copy that is not Yanked, if there is one.
function stacks.take_from_heap(place: string, disk: string)
    local cell = grid.cell(place)
    stacks.require_in_heap(place, disk)
    cell.Heap = without(cell.Heap, disk)
    if copies(cell.Yanked, disk) > copies(cell.Heap, disk) then
        cell.Yanked = without(cell.Yanked, disk)
    end
end

function stacks.mark_yanked(place: string, disk: string)
    local cell = grid.cell(place)
    local yanked = cell.Yanked
    if copies(yanked, disk) < copies(cell.Heap, disk) then
        table.insert(yanked, disk)
        cell.Yanked = yanked
    end
end

function stacks.remove_yanked()
    for _, cell in flipped("Yanked") do
        for _, disk in cell.Yanked do
            cell.Heap = without(cell.Heap, disk)
        end
        cell.Yanked = nil
    end
end

-- To a random Cell, if none is named.
function stacks.pop(runner: Holder, place: string?)
    local disk = stacks.remove(runner, #runner.Stack)
    if disk ~= "junk.c" and common.in_force("The Heap") then
        stacks.add_to_heap(place or common.any_of(grid.PLACES, `{runner} dropping`), disk)
    end
end

function stacks.overflow_if_full(runner: Holder)
    if #runner.Stack <= 1 or stacks.size(runner.Stack) <= runner.Capacity then
        return
    end
    while #runner.Stack > 1 do
        stacks.pop(runner, nil)
    end
    if stacks.size(runner.Stack) < runner.Capacity then
        runner.Capacity -= 1
    end
    tell(
        runner,
        "Your Stack has overflowed",
        `It now holds only {runner.Stack[1]}, and your Capacity is {runner.Capacity}.`
    )
end

return stacks
