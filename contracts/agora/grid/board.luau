--!strict
-- Section IV: Squares, moving and Colours.

local knights = require("./knights")

local EDGE = 100
local PAINTS = { "Red", "Orange", "Green", "Cyan", "Blue", "Black", "Magenta", "Violet", "Yellow" }
local COLOURS = { "White", table.unpack(PAINTS) }

setting { name = "Daily Moves", default = 5, min = 0, help = "How many steps a Knight can take in a day." }
setting {
    name = "Colour Months",
    default = 1,
    min = 0,
    help = "The wait between two changes of a Knight's Colour.",
}

class { name = "square", called = { "Square", "Adjacent Square" }, plane = { min = 0, max = EDGE } }
words { name = "colour", values = COLOURS }
words {
    name = "direction",
    -- The diagonals are here so that they are refused with a reason.
    values = { "north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest" },
    aliases = {
        N = "north",
        S = "south",
        E = "east",
        W = "west",
        up = "north",
        down = "south",
        right = "east",
        left = "west",
        northward = "north",
        southward = "south",
        eastward = "east",
        westward = "west",
        northwards = "north",
        southwards = "south",
        eastwards = "east",
        westwards = "west",
        ["north-east"] = "northeast",
        ["north-west"] = "northwest",
        ["south-east"] = "southeast",
        ["south-west"] = "southwest",
    },
}

switch {
    name = "Square",
    of = "knight",
    type = "square",
    called = { "Resident Square", "Current Square", "Position", "Location", "Residence" },
    default = "(50, 50)",
}
switch {
    name = "Colour",
    of = "knight",
    type = "colour",
    called = { "Color", "KotG Colour", "Knight Colour" },
    default = "White",
}
switch { name = "Colour", of = "square", type = "colour", called = { "Color" }, default = "White" }

local board = { EDGE = EDGE, PAINTS = PAINTS }

function board.coordinates(square: Holder): (number, number)
    local x, y = string.match(square.name, "(%d+), (%d+)")
    return tonumber(x) :: number, tonumber(y) :: number
end

function board.are_adjacent(one: Holder, other: Holder): boolean
    local x, y = board.coordinates(one)
    local u, v = board.coordinates(other)
    return math.abs(x - u) + math.abs(y - v) == 1
end

function board.painted(): { Holder }
    local squares = {}
    for _, holder in flipped("Colour") do
        if is(holder, "square") then
            table.insert(squares, holder)
        end
    end
    return squares
end

local STEPS: { [string]: { number } } =
    { north = { 0, 1 }, south = { 0, -1 }, east = { 1, 0 }, west = { -1, 0 } }

local function beside(square: Holder, direction: string): Holder
    local step = STEPS[direction] or fail("Knights do not move diagonally; go north, south, east or west")
    local x, y = board.coordinates(square)
    return find(`({x + step[1]}, {y + step[2]})`, "square")
        or fail(`{square} is on the Grid's {direction} edge`)
end

local GO = "(move|go|walk|step|head|travel|march|run|flee|retreat|wander) [myself|my Knight]"
local PACES = "(square|squares|step|steps|space|spaces)"

action {
    name = "move",
    clause = "IV",
    help = "Step to an Adjacent Square, up to {Daily Moves} times a day. North is +y and east is +x.",
    example = "I move north.",
    says = {
        `{GO} [to the] <direction: each direction> [on The Grid]`,
        `{GO} <times> [{PACES}] [to the] <direction: direction> [on The Grid]`,
        `{GO} <direction: direction> [by] <times> [more] [{PACES}]`,
        `take <times> {PACES} [to the] <direction: direction>`,
        `{GO} [from <from: square>] (to|into|onto) <value: each square> [on The Grid]`,
        `{GO} <direction: direction> [from <from: square>] (to|into|onto) <value: square>`,
        `({GO}|change my [Resident] Square) to the [Adjacent|next] Square [to the] <direction: direction> [of me]`,
        "(become Resident|reside|take up residence) (in|at|on) <value: square>",
        "@flip Square",
    },
    by = "knight",
    act = function(knight, said)
        local here, direction: string? = knight.Square, said.direction
        check((said.holder or knight) == knight, "a Knight moves only emself")
        knights.must_be_alive(knight)
        if said.from then
            check(said.from == here, `{knight} is at {here}, not {said.from}`)
        end
        local there = if direction then beside(here, direction) else said.value or fail("name a Square")
        if said.value then
            check(said.value == there, `the Square {direction} of {here} is {there}, not {said.value}`)
            check(there ~= here, `{knight} is already at {here}`)
            check(
                board.are_adjacent(here, there),
                `{there} is not Adjacent to {here}; go one Square at a time, north, south, east or west`
            )
        end
        allow(knight, "move", { times = this()["Daily Moves"], per = "day" })
        knight.Square = there
    end,
}

action {
    name = "change Colour",
    clause = "IV",
    help = "Choose the Colour that you fight for, once a month.",
    example = "I flip my Colour to Red.",
    says = {
        "@flip Colour of knight",
        "(become|turn) <value: colour>",
        "((colour|color) myself|make my (Colour|Color)) <value: colour>",
    },
    by = "knight",
    act = function(knight, said)
        local colour = said.value or "White"
        check((said.holder or knight) == knight, "a Knight flips only eir own Colour")
        knights.must_be_alive(knight)
        check(colour ~= knight.Colour, `{knight}'s Colour is already {colour}`)
        allow(knight, "change Colour", { months = this()["Colour Months"] })
        knight.Colour = colour
    end,
}

return board
