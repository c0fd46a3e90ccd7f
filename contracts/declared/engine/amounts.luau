--!strict
-- What the amounts in an office's file come to, and whether a player has stated them rightly.

local declaration = require("./declaration")
local ledger = require("./ledger")
local wordings = require("./wordings")

type Unit = typeof(declaration.units[1])
type Amount = typeof(declaration.rewards[1].gives[1])
type Scaling = typeof(declaration.notices[1].scales)

local amounts = {}

function amounts.unit_called(name: string): Unit?
    for _, unit in declaration.units do
        if unit.name == name then
            return unit
        end
    end
    return nil
end

local function rounded(exact: number, way: string?): number
    -- Otherwise 1.1 x 10 would round up to 12.
    local whole = math.floor(exact)
    local near = whole + math.round((exact - whole) * 1e6) / 1e6
    return if way == "down"
        then math.floor(near)
        elseif way == "nearest" then math.round(near)
        else math.ceil(near)
end

function amounts.worth(unit: Unit, number: number): number
    local value = this()[unit.switch]
    local exact = if unit.round_first
        then number * rounded(value / unit.divisor, unit.round)
        else number * value / unit.divisor
    return rounded(exact, unit.round)
end

-- A formula that scales one holder's asset or switch.
function amounts.scaled(scaling: Scaling, holder: Formula): Formula
    local name = ledger.literal(scaling.what.asset)
    local way = if scaling.round == "down"
        then "floor"
        elseif scaling.round == "nearest" then "round"
        else "ceil"
    local product: { Formula } = { "*", { "has", holder, name }, scaling.by }
    return { "put", holder, name, { way :: Formula, product } }
end

-- The same lot, with a unit turned into its currency.
function amounts.converted(lot: Lot): Lot
    local unit = amounts.unit_called(lot.family)
    if not unit then
        return lot
    end
    local number = lot.count or hold(`it does not say how many {wordings.plural(unit.name)}`)
    return { family = unit.of, asset = unit.of, count = amounts.worth(unit, number), owner = lot.owner }
end

-- The stored name of one person's kind.
function amounts.kind_of(person: Holder, family: string): string
    for _, declared in declaration.assets do
        local before, after = string.match(declared.format or "", "^(.*){}(.*)$")
        if declared.name == family and before then
            return `{before}{person}{after}`
        end
    end
    return `{person} {family}`
end

-- What some amounts come to for one recipient, so many `times` over, for a price of `x`.
function amounts.due(listed: { Amount }, recipient: Holder, times: number?, x: number?): { Lot }
    local lots = {}
    for _, amount in listed do
        local name = if amount.kinds == "own" then amounts.kind_of(recipient, amount.family) else amount.asset
        local number = math.max(0, amount.count + amount.per_x * (x or 0)) * (times or 1)
        table.insert(lots, amounts.converted { family = amount.family, asset = name, count = number })
    end
    return lots
end

function amounts.name_of(lot: Lot): string
    return lot.asset or hold(`it does not say which kind of {lot.family}`)
end

function amounts.give(recipient: Holder, lots: { Lot })
    for _, stated in lots do
        local lot = amounts.converted(stated)
        local name = amounts.name_of(lot)
        local number = lot.count or hold(`it does not say how many {wordings.plural(lot.family)}`)
        if table.find(ledger.families, lot.family) then
            grant(recipient, name, number)
        else
            recipient[name] += number
        end
    end
end

function amounts.wording(lots: { Lot }, joint: string?): string
    local items: { string } = {}
    for _, lot in lots do
        local name = lot.asset or lot.family
        table.insert(items, `{lot.count or "all"} {if lot.count == 1 then name else wordings.plural(name)}`)
    end
    return if #items == 0 then "nothing" else table.concat(items, joint or ", ")
end

-- What is due, with the kinds that a player chose and, if `at_most`, eir counts. Nil if e stated anything else.
function amounts.as_stated(due: { Lot }, stated: { Lot }, at_most: boolean?): { Lot }?
    local agreed, is_stated = table.clone(due), {}
    for _, written in stated do
        local lot, found = amounts.converted(written), nil :: number?
        for place, wanted in due do
            local is_kind = lot.family == wanted.family
                and (lot.asset or wanted.asset) == (wanted.asset or lot.asset)
            local is_count = lot.count == wanted.count
                or at_most and (lot.count or math.huge) <= (wanted.count or 0)
            if is_kind and is_count and not is_stated[place] then
                found = place
                break
            end
        end
        if not found then
            return nil
        end
        is_stated[found] = true
        agreed[found] = { family = lot.family, asset = lot.asset or due[found].asset, count = lot.count }
    end
    return agreed
end

return amounts
