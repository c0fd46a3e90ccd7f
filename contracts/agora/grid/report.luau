--!strict
-- Section IX: the Wizard's report.

local board = require("./board")
local points = require("./points")

local SHADES: { [string]: string } = {
    White = "#ffffff",
    Red = "#d1342b",
    Orange = "#f28c28",
    Green = "#2f8f4e",
    Cyan = "#5fd3e3",
    Blue = "#2a5bd0",
    Black = "#26262b",
    Magenta = "#e055b5",
    Violet = "#7441ad",
    Yellow = "#f7dc3c",
}

local function possessions(owner: Holder): any
    local pots = {}
    for _, holding in holdings(owner, "Paint Pot") do
        table.insert(pots, { colour = holding.kind, count = holding.count })
    end
    return {
        name = owner,
        scimitars = count(owner, "Rusty Scimitar"),
        stones = count(owner, "Rolling Stone"),
        pots = pots,
    }
end

local function standings(): { any }
    local rows = {}
    for _, share in points.shares() do
        local knight = share.knight
        local row = possessions(knight)
        row.hp, row.colour, row.alignment = knight.HP, knight.Colour, knight.Alignment
        row.square, row.place, row.prize = knight.Square, share.place, share.points
        table.insert(rows, row)
    end
    return rows
end

local function picture(): any
    local kinds, squares, pieces = { { name = "White", colour = SHADES.White } } :: { any }, {}, {}
    for _, colour in board.PAINTS do
        table.insert(
            kinds,
            { name = colour, colour = SHADES[colour], mark = if colour == "Black" then "k" else nil }
        )
    end
    for _, square in board.painted() do
        local x, y = board.coordinates(square)
        table.insert(squares, { x = x, y = y, kind = square.Colour })
    end
    for _, knight in members("knight") do
        local x, y = board.coordinates(knight.Square)
        local health = if knight.HP > 0 then `{knight.HP} HP` else "Dead"
        table.insert(pieces, { x = x, y = y, name = knight, kind = knight.Colour, note = health })
    end
    local axis = { min = 0, max = board.EDGE }
    return {
        title = "The Grid",
        x = axis,
        y = axis,
        ground = "White",
        kinds = kinds,
        squares = squares,
        pieces = pieces,
    }
end

local function paint(): { any }
    local colours, by_name = {}, {} :: { [string]: { Holder } }
    for _, square in board.painted() do
        by_name[square.Colour] = by_name[square.Colour] or {}
        table.insert(by_name[square.Colour], square)
    end
    for _, colour in board.PAINTS do
        if by_name[colour] then
            table.insert(colours, { name = colour, count = #by_name[colour], squares = by_name[colour] })
        end
    end
    return colours
end

report {
    name = "grid",
    title = "The Grid",
    office = "Wizard",
    everywhere = true,
    data = function()
        local grid, lost = this(), named("Lost and Found")
        local contest_switches = {}
        for _, nomic in nomics() do
            table.insert(contest_switches, within("Contestmaster", nomic))
        end
        return {
            wizard = grid.Wizard,
            contest_in = points.contest_nomics(),
            contest_switches = contest_switches,
            medals = count(grid, "Medal"),
            winning_colour = grid["Winning Colour"],
            knights = standings(),
            colours = paint(),
            board = picture(),
            prizes = grid["Last Prizes"] or {},
            lost = possessions(lost),
        }
    end,
}

return {}
