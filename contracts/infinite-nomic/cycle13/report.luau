--!strict
local goals = require("./goals")
local judge = require("./judge")
local justice = require("./justice")
local mayor = require("./mayor")
local trades = require("./trades")
local Game: Holder = require("./common").Game

local IN_COLUMNS = { "Orb", "Token", "Coin", "Nomicube" }

local function row_of(player: Holder): any
    local row: any = {
        name = player,
        SCRC = player.SCRC,
        SCRS = player.SCRS,
        reputable = player.Reputable,
        currency = player.Currency,
        others = {},
    }
    for _, asset in IN_COLUMNS do
        row[asset] = count(player, asset)
    end
    for _, holding in holdings(player) do
        if not table.find(IN_COLUMNS, holding.asset) then
            table.insert(row.others, { count = holding.count, asset = holding.asset })
        end
    end
    row.has_more = row.currency ~= nil or #row.others > 0
    return row
end

report {
    name = "cycle",
    title = "The State of the Cycle",
    office = "Timekeeper",
    ratifies = false,
    data = function()
        local rows = {}
        for _, player in members("player") do
            table.insert(rows, row_of(player))
        end
        local proposals = call("matters.listed", "proposal")
        for _, list in { proposals.open, proposals.settled } do
            for _, row in list do
                row.class = row.name.Class
                row.approved_by = row.name["Approved By"]
            end
        end
        return {
            loop = Game.Loop,
            phase = Game.Phase,
            instability = Game["Loop Instability"],
            mayor = Game.Mayor,
            judge = Game.Judge,
            winners = Game.Winner,
            players = rows,
            goals = goals.listed(),
            nominees = mayor.standings(),
            candidates = judge.standings(),
            offers = trades.standing(),
            proposals = proposals,
            requests = justice.listed(),
        }
    end,
}

return nil
