--!strict
-- What the rules' own sentences have declared, as it now stands.

local draft = require("./draft")

report {
    name = "plain",
    title = "Rules That Run",
    office = "Rulekeepor's Clerk",
    when = "In Use",
    ratifies = false,
    history = false,
    data = function()
        local columns, figures, posts, moves, owners_of = {}, {}, {}, {}, members("player")
        local seen = {}
        for _, account in members("account") do
            table.insert(owners_of, account)
        end
        for _, rule in flipped("Running") do
            local record = rule.Running
            for _, name in if record.confined then {} else record.declared do
                local found = meaning(name)
                local switch = found.switches[#found.switches]
                local own = if found.asset and found.asset.source == record.id
                    then found.asset
                    elseif switch and switch.source == record.id then switch
                    else nil
                if own and not seen[own.name] then
                    seen[own.name] = true
                    local is_figure = own.of and not own.of_persons
                    table.insert(if is_figure then figures else columns, {
                        name = own.name,
                        is_asset = own == found.asset,
                        value = is_figure and (draft.GAME :: any)[own.name],
                    })
                end
            end
            for _, name in record.holders do
                table.insert(
                    posts,
                    if is(name, "account") then nil else { name = name, holder = name.Holder }
                )
            end
            for _, mark in if record.confined then {} else record.marks do
                table.insert(
                    moves,
                    if mark.runs and mark.hint
                        then { rule = rule, example = mark.hint, words = mark.words }
                        else nil
                )
            end
        end
        local rows = {}
        for _, owner in if #columns > 0 then owners_of else {} do
            local cells = {}
            for place, column in columns do
                cells[place] = if column.is_asset then count(owner, column.name) else owner[column.name] or ""
            end
            table.insert(rows, { name = owner, cells = cells })
        end
        return { columns = columns, rows = rows, figures = figures, posts = posts, moves = moves }
    end,
}

return {}
