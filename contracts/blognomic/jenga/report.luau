--!strict
local building = require("./building")
local common = require("./common")
local Building: Holder = common.Building

local BLOCKS_A_STOREY = 3
local KIND_OF = { W = "Wood", S = "Stone" }

-- Each storey is labelled with the number of its first block.
local function board(contents: string): any
    local squares, storeys = {}, {}
    for place = 1, #contents do
        local x, y = (place - 1) % BLOCKS_A_STOREY, (place - 1) // BLOCKS_A_STOREY + 1
        local kind = KIND_OF[contents:sub(place, place)]
        storeys[y] = storeys[y] or `{place}`
        if kind then
            table.insert(squares, { x = x, y = y, kind = kind })
        end
    end
    return {
        title = "The Building, by block number",
        x = { min = 0, max = BLOCKS_A_STOREY - 1, labels = { "+0", "+1", "+2" } },
        y = { min = 1, max = #storeys, labels = storeys },
        ground = "Gap",
        kinds = {
            { name = "Gap", mark = "_", colour = "#f4f4f4" },
            { name = "Wood", mark = "W", colour = "#d9a760" },
            { name = "Stone", mark = "S", colour = "#9aa0a6" },
        },
        squares = squares,
    }
end

report {
    name = "site",
    title = "The Construction Site",
    office = "Surveyor",
    ratifies = false,
    data = function()
        local engineers = {}
        for _, engineer in members("player") do
            table.insert(engineers, {
                name = engineer,
                guild = engineer.Guild,
                focus = engineer.Focus,
                builds = engineer.Builds,
                accidents = engineer.Accidents,
                stone = count(engineer, "Stone"),
                activity = engineer.Activity,
                victory = engineer.Victory,
            })
        end
        return {
            number = Building.Number,
            stability = Building.Stability,
            state = Building.State,
            contents = Building.Contents,
            next_die = building.next_die(),
            board = board(Building.Contents),
            quarry = count(common.Quarry, "Stone"),
            leader = building.sole_leader(),
            engineers = engineers,
            dynasty = call("atomica.facts"),
            word_for_player = named("Game")["Word for Player"],
        }
    end,
}

return nil
