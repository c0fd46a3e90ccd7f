--!strict
local Game: Holder = "Game" :: any

-- The game-wide switches, as `show` writes them.
local function dynasty(): { any }
    local facts: { any } = {}
    for _, switch in { "Dynasty", "Theme", "Emperor", "Victor", "Hiatus", "Quorum" } do
        local label = if switch == "Emperor" then Game["Word for Emperor"] else switch
        local value = if switch == "Hiatus" then `{Game.Hiatus}` else Game[switch]
        table.insert(facts, { switch = switch, label = label, value = value })
    end
    return facts
end

-- For a dynasty's own report.
offer { name = "facts", run = dynasty }

report {
    name = "sidebar",
    title = "The Sidebar",
    office = "Admin",
    ratifies = false,
    data = function()
        local players = {}
        for _, player in members("player") do
            table.insert(players, { name = player, activity = player.Activity, victory = player.Victory })
        end
        local proposals = call("matters.listed", "proposal")
        for _, row in proposals.settled do
            row.reason = row.name.Reason
        end
        local cfjs = call("matters.listed", "CfJ")
        for _, row in cfjs.open do
            row.timeout = date(row.name.Timeout)
        end
        return {
            dynasty = dynasty(),
            victor = Game.Victor,
            hiatus = Game.Hiatus,
            quorum = Game.Quorum,
            word_for_player = Game["Word for Player"],
            players = players,
            proposals = proposals,
            cfjs = cfjs,
            dovs = call("matters.listed", "DoV"),
        }
    end,
}

return nil
