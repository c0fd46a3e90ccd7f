--!strict

local amounts = require("./amounts")
local declaration = require("./declaration")
local ledger = require("./ledger")
local wordings = require("./wordings")

-- One column for each currency, and each kind of a family that has a fixed few.
local function balances(): any
    local columns, totals, holders, seen = {} :: { string }, {} :: { number }, {}, {}
    local headers = {}
    for _, declared in declaration.assets do
        if not declared.kinds and not declared.listed then
            table.insert(columns, declared.name)
            table.insert(headers, declared.name)
        end
        for _, kind in if type(declared.kinds) == "table" and not declared.listed then declared.kinds else {} do
            local name = amounts.kind_of(kind, declared.name)
            table.insert(columns, name)
            -- Beside nothing else, the kinds are enough, and more of them fit a line.
            table.insert(headers, if #declaration.assets == 1 and #declared.kinds > 4 then kind else name)
        end
    end
    local function list(owner: Holder)
        if not seen[owner] then
            seen[owner] = true
            table.insert(holders, owner)
        end
    end
    for _, player in members("player") do
        list(player)
    end
    for place, name in columns do
        totals[place] = 0
        for _, holding in owners(name) do
            totals[place] += holding.count
            list(holding.owner)
        end
    end
    local rows = {}
    for _, owner in holders do
        local counts = {}
        for _, name in columns do
            table.insert(counts, count(owner, name))
        end
        table.insert(rows, { name = owner, counts = counts })
    end
    return { columns = columns, headers = headers, rows = rows, totals = totals }
end

-- A family with a kind for each person has too many for columns.
local function collection(family: string, is_listed: boolean): any
    local rows, supply, row = {}, {} :: { [any]: number }, nil :: any
    for _, holding in owners(family) do
        if not row or row.name ~= holding.owner then
            row = { name = holding.owner, total = 0, kinds = {}, lots = {} }
            table.insert(rows, row)
        end
        row.total += holding.count
        table.insert(row.kinds, `{holding.count} {holding.kind}`)
        table.insert(row.lots, amounts.wording { { family = holding.asset, count = holding.count } })
        local kind = holding.kind or family
        supply[kind] = (supply[kind] or 0) + holding.count
    end
    local kinds: { any } = {}
    for kind, number in supply do
        table.insert(kinds, { name = kind, count = number })
    end
    table.sort(kinds, function(one: any, other: any)
        return `{string.lower(one.name)} {one.name}` < `{string.lower(other.name)} {other.name}`
    end)
    return {
        name = family,
        plural = wordings.plural(family),
        rows = rows,
        kinds = kinds,
        is_listed = is_listed,
    }
end

-- The office's own switches, and a table for each class that has some.
local function switches(): any
    local own, tables, by_class = {}, {}, {}
    for _, kept in declaration.switches do
        if not kept.of then
            table.insert(own, { name = kept.name, value = this()[kept.name] })
            continue
        elseif not by_class[kept.of] then
            by_class[kept.of] = { class = kept.of, columns = {}, rows = {} :: { any } }
            table.insert(tables, by_class[kept.of])
        end
        table.insert(by_class[kept.of].columns, kept.name)
    end
    for _, listed in tables do
        for _, holder in members(ledger.class_of(listed.class)) do
            local values = {}
            for _, name in listed.columns do
                table.insert(values, { value = holder[name] })
            end
            table.insert(listed.rows, { name = holder, values = values })
        end
    end
    return { own = own, tables = tables }
end

report {
    name = declaration.report,
    title = declaration.title,
    office = declaration.office,
    headings = declaration.headings,
    data = function()
        local collections, units = {}, {}
        for _, declared in declaration.assets do
            if declared.kinds == "person" or declared.listed then
                local listed = collection(declared.name, declared.listed)
                listed.has_kinds = declared.kinds ~= nil
                table.insert(collections, listed)
            end
        end
        for _, unit in declaration.units do
            local worths = {}
            for _, number in { 1, 2, 3, 4, 5, 10, 15, 20, 25 } do
                table.insert(worths, { number = number, worth = amounts.worth(unit, number) })
            end
            table.insert(units, {
                name = unit.name,
                of = unit.of,
                switch = unit.switch,
                value = this()[unit.switch],
                target = unit.target,
                aim = unit.target and this()[unit.target],
                worths = worths,
            })
        end
        return { balances = balances(), collections = collections, switches = switches(), units = units }
    end,
}

return {}
