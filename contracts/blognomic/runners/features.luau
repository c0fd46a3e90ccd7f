--!strict
-- Loading a Stratum, and its Features.

local common = require("./common")
local grid = require("./grid")
local runners = require("./runners")
local stacks = require("./stacks")
local Game: Holder, Grue: Holder = common.Game, common.Grue

local DORMANT_BATTERIES = 10
local EXIT_STRATUM = 6
local EXITS = { "D4", "D5", "E4", "E5" }
local CORNERS = { "A1", "A8", "H1", "H8" }

switch { name = "Stratum", of = "game", default = 0, min = 0 }
-- What a Runner has picked with hack.c since the last Load: { features }.
switch { name = "Hack", of = "player", internal = true, private = true }

local features = {}
features.NAMES = { "Energized", "High-Security", "Warped", "Database", "Access Point", "Alpha Sector" }

function features.dormant(): { string }
    local occupied = { Grue.Location }
    for _, runner in runners.live() do
        table.insert(occupied, runner.Location)
    end
    return common.where(grid.PLACES, function(place)
        for _, other in occupied do
            local south, east = grid.offset(place, other)
            if south == 0 or east == 0 or math.max(math.abs(south), math.abs(east)) == 1 then
                return false
            end
        end
        return true
    end)
end

local function alterable(places: { string }): { string }
    return common.where(places, function(place)
        return grid.value(place) ~= "Exit"
    end)
end

local function fill(places: { string }, value: string)
    for _, place in alterable(places) do
        grid.cell(place).Value = value
    end
end

local function fill_some(places: { string }, wanted: number, value: string)
    fill(common.some_of(alterable(places), wanted, value), value)
end

-- The connected groups of Cells that are not walls, the largest first.
local function regions(is_wall: { [string]: boolean }): { { string } }
    local found, seen = {}, {}
    for _, start in grid.PLACES do
        if is_wall[start] or seen[start] then
            continue
        end
        local region, next_to_visit = { start }, 1
        seen[start] = true
        while region[next_to_visit] do
            for _, neighbour in grid.neighbours(region[next_to_visit]) do
                if not is_wall[neighbour] and not seen[neighbour] then
                    seen[neighbour] = true
                    table.insert(region, neighbour)
                end
            end
            next_to_visit += 1
        end
        table.insert(found, if #found > 0 and #region <= #found[1] then #found + 1 else 1, region)
    end
    return found
end

local function join_the_regions()
    local is_wall: { [string]: boolean } = {}
    for _, place in grid.with_value("Firewall") do
        is_wall[place] = true
    end
    local found = regions(is_wall)
    while #found > 1 do
        local borders: { string } = {}
        for number = 2, #found do
            for _, place in found[number] do
                for _, neighbour in grid.neighbours(place) do
                    if is_wall[neighbour] and not table.find(borders, neighbour) then
                        table.insert(borders, neighbour)
                    end
                end
            end
        end
        local breach = common.any_of(borders, "a breach")
        is_wall[breach] = false
        grid.cell(breach).Value = "Empty"
        found = regions(is_wall)
    end
end

local function rectangle(top: number, left: number, height: number, width: number): { string }
    local places = {}
    for row = top, top + height - 1 do
        for column = left, left + width - 1 do
            table.insert(places, grid.place_at(row, column))
        end
    end
    return places
end

local add: { [string]: () -> () } = {}

add["Energized"] = function()
    fill_some(grid.PLACES, 5, "Battery")
end

add["High-Security"] = function()
    local lines = {}
    for number = 1, grid.SIDE do
        table.insert(lines, rectangle(number, 1, 1, grid.SIDE))
        table.insert(lines, rectangle(1, number, grid.SIDE, 1))
    end
    for _, line in common.some_of(lines, 3, "the walls") do
        fill(line, "Firewall")
    end
    join_the_regions()
end

add["Warped"] = function()
    local open, taken = common.where(grid.PLACES, grid.is_open), {}
    -- Drawing again after a clash leaves the others' places as they were.
    local function place_for(traveller: Holder): string
        while #taken < #open do
            local place = common.any_of(open, `{traveller} warping`)
            if not table.find(taken, place) then
                table.insert(taken, place)
                return place
            end
        end
        return traveller.Location
    end
    if Grue.Location then
        Grue.Location = place_for(Grue)
    end
    for _, runner in runners.live() do
        runners.move(runner, place_for(runner))
    end
end

add["Database"] = function()
    local useful = common.where(stacks.DISKS, function(disk)
        return disk ~= "junk.c"
    end)
    for _ = 1, if common.in_force("The Heap") then 5 else 0 do
        stacks.add_to_heap(common.any_of(grid.PLACES, "the Database"), common.any_of(useful, "the Database"))
    end
end

add["Access Point"] = function()
    fill(CORNERS, "Terminal")
    local others = common.where(grid.PLACES, function(place: string)
        return not table.find(CORNERS, place)
    end)
    fill_some(others, 3, "Terminal")
end

add["Alpha Sector"] = function()
    local side = 1 + hidden_roll(3, "the Sector")
    local room = grid.SIDE - side + 1
    local square = rectangle(hidden_roll(room, "the Sector"), hidden_roll(room, "the Sector"), side, side)
    for _, place in alterable(square) do
        grid.cell(place).Colour = "Red"
    end
    fill_some(square, 1, "Terminal")
end

function features.hack(runner: Holder, wanted: { string })
    runner.Hack = { features = wanted }
    local hackers = flipped("Hack")
    if #hackers == 1 then
        say(`Unless another Runner hacks too, the next Load's Features are: {common.listed(wanted, "none")}.`)
        return
    end
    for _, hacker in hackers do
        tell(
            hacker,
            "Your hack has failed",
            "More than one Runner has hacked since the last Load, so every hack has failed."
        )
    end
end

local function open_the_exit()
    for _, place in EXITS do
        grid.cell(place).Value = "Exit"
        grid.cell(place).Colour = "Purple"
    end
    if table.find(EXITS, Grue.Location or "") then
        Grue.Location = nil
    end
end

-- Gives the Features added.
function features.load(): { string }
    Game.Stratum += 1
    for _, place in alterable(grid.PLACES) do
        local cell = grid.cell(place)
        if cell.Colour ~= "Green" then
            cell.Value, cell.Colour = nil, nil
        end
    end
    fill_some(features.dormant(), DORMANT_BATTERIES, "Battery")

    local hackers = flipped("Hack")
    local added = if #hackers == 1
        then hackers[1].Hack.features
        else common.some_of(features.NAMES, #features.NAMES, "the Features")
    common.clear("Hack")
    for _, name in added do
        add[name]()
    end

    if #grid.with_value("Battery") == 0 then
        fill_some(grid.PLACES, 1, "Battery")
    end
    if Game.Stratum == EXIT_STRATUM and common.in_force("The Exit") then
        open_the_exit()
    end
    return added
end

return features
