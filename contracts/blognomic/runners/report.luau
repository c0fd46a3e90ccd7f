--!strict
-- Reads only what is public, and names only the Cells that are off their defaults or are a Ping.

local common = require("./common")
local grid = require("./grid")
local stacks = require("./stacks")
local Game: Holder = common.Game

local VALUE_MARKS: { [string]: string } =
    { Empty = ".", Battery = "+", Firewall = "#", Terminal = "T", Exit = "X" }
local VALUE_PAINTS: { [string]: string } =
    { Empty = "#f4f4f4", Battery = "#bfe3ff", Firewall = "#555555", Terminal = "#d5d5d5" }
local COLOUR_PAINTS: { [string]: string } =
    { Red = "#ef8a80", Green = "#9bd49b", Yellow = "#f5df70", Purple = "#c09be0" }

local function board(): any
    local kinds: { any } = { { name = "Empty", mark = ".", colour = VALUE_PAINTS.Empty } }
    local squares, is_listed = {}, {}
    for _, place in grid.PLACES do
        local value: string, colour: string = grid.value(place), grid.cell(place).Colour
        local name = if colour == "Black" then value else `{colour} {value}`
        if name == "Empty" then
            continue
        elseif not is_listed[name] then
            is_listed[name] = true
            local mark = VALUE_MARKS[value] .. if colour == "Black" then "" else colour:sub(1, 1):lower()
            local paint = COLOUR_PAINTS[colour] or VALUE_PAINTS[value] or COLOUR_PAINTS.Purple
            table.insert(kinds, { name = name, mark = mark, colour = paint })
        end
        local row, column = grid.position(place)
        table.insert(squares, { x = column, y = row, kind = name })
    end
    return {
        title = "The grid",
        x = { min = 1, max = grid.SIDE },
        y = { min = 1, max = grid.SIDE, reversed = true, labels = { "A", "B", "C", "D", "E", "F", "G", "H" } },
        ground = "Empty",
        kinds = kinds,
        squares = squares,
    }
end

-- The Cells of each Value and each Colour.
local function groups(): { any }
    local found = {}
    for _, name in { "Battery", "Firewall", "Terminal", "Exit", "Red", "Green", "Yellow", "Purple" } do
        local places = common.where(grid.PLACES, function(place)
            return grid.value(place) == name or grid.cell(place).Colour == name
        end)
        if #places > 0 then
            table.insert(found, { name = name, places = places })
        end
    end
    return found
end

report {
    name = "watch",
    title = "The Watch",
    office = "Gridmaster",
    ratifies = false,
    history = false,
    data = function()
        local heaps, rows = {}, {}
        for _, place in grid.PLACES do
            if #grid.cell(place).Heap > 0 then
                table.insert(heaps, { place = place, disks = grid.cell(place).Heap })
            end
        end
        for _, runner in members("player") do
            table.insert(rows, {
                name = runner,
                stack = runner.Stack,
                size = stacks.size(runner.Stack),
                capacity = runner.Capacity,
                ping = runner.Ping,
                activity = runner.Activity,
                victory = runner.Victory,
            })
        end
        return {
            watch = Game["Watch Number"],
            stratum = Game.Stratum,
            shutdown_ticks = Game["Shutdown Ticks"],
            board = board(),
            groups = groups(),
            heaps = heaps,
            runners = rows,
            dynasty = call("atomica.facts"),
            word_for_player = named("Game")["Word for Player"],
        }
    end,
}

return nil
