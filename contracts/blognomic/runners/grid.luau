--!strict
-- The Cells. A place is "C4", and its holder is "Cell C4".

local common = require("./common")

local SIDE = 8
local ROWS = "ABCDEFGH"

local grid = {}
grid.SIDE = SIDE
grid.DIRECTIONS = { "North", "South", "East", "West" }

local STEPS: { [string]: { number } } =
    { North = { -1, 0 }, South = { 1, 0 }, East = { 0, 1 }, West = { 0, -1 } }

function grid.place_at(row: number, column: number): string
    return `{string.char(string.byte(ROWS) + row - 1)}{column}`
end

function grid.position(place: string): (number, number)
    return place:byte(1) - ROWS:byte(1) + 1, tonumber(place:sub(2)) :: number
end

local places, holders, aliases = {}, {}, {}
for row = 1, SIDE do
    for column = 1, SIDE do
        local place = grid.place_at(row, column)
        table.insert(places, place)
        table.insert(holders, `Cell {place}`)
        aliases[`Cell {place}`] = place
    end
end
grid.PLACES = places

words { name = "place", values = places, aliases = aliases }
class { name = "cell", members = holders }
switch {
    name = "Value",
    of = "cell",
    values = { "Empty", "Battery", "Firewall", "Terminal", "Exit" },
    default = "Empty",
}
switch {
    name = "Colour",
    of = "cell",
    called = { "Color" },
    values = { "Black", "Red", "Green", "Yellow", "Purple" },
    default = "Black",
}

function grid.cell(place: string): Holder
    return `Cell {place}` :: any
end

function grid.value(place: string): string
    return grid.cell(place).Value
end

function grid.with_value(value: string): { string }
    return common.where(places, function(place)
        return grid.value(place) == value
    end)
end

-- Where a Runner can enter or be warped to, and the Grue can go.
function grid.is_open(place: string): boolean
    local value = grid.value(place)
    return value ~= "Firewall" and value ~= "Exit"
end

-- The place in "c4" or "Cell C4". Nil if the words are nothing like one.
function grid.read(written: string): string?
    local place = written:upper():gsub("^CELL ", ""):match("^%a%d+$")
    check(
        place == nil or table.find(places, place :: string),
        `there is no Cell {place}; they run from A1 to H8`
    )
    return place
end

function grid.named(written: string): string
    return grid.read(written) or hold(`"{written}" is not a Cell, such as C4`)
end

-- Nil off the edge, or for Stay Put.
function grid.next_to(place: string, direction: string): string?
    local step, row, column = STEPS[direction], grid.position(place)
    if step == nil then
        return nil
    end
    row, column = row + step[1], column + step[2]
    local is_inside = row >= 1 and row <= SIDE and column >= 1 and column <= SIDE
    return if is_inside then grid.place_at(row, column) else nil
end

function grid.neighbours(place: string): { string }
    local found = {}
    for _, direction in grid.DIRECTIONS do
        local neighbour = grid.next_to(place, direction)
        if neighbour then
            table.insert(found, neighbour)
        end
    end
    return found
end

-- How many rows south and columns east the second is of the first.
function grid.offset(from: string, to: string): (number, number)
    local from_row, from_column = grid.position(from)
    local to_row, to_column = grid.position(to)
    return to_row - from_row, to_column - from_column
end

function grid.distance(from: string, to: string): number
    local south, east = grid.offset(from, to)
    return math.abs(south) + math.abs(east)
end

function grid.in_line(from: string, to: string): boolean
    local south, east = grid.offset(from, to)
    return south == 0 or east == 0
end

function grid.faces(from: string, direction: string, to: string): boolean
    local step, south, east = STEPS[direction], grid.offset(from, to)
    return math.sign(south) == step[1] and math.sign(east) == step[2]
end

return grid
