--!strict
-- The office's assets, and amounts of them.

local declaration = require("./declaration")

type Unit = typeof(declaration.units[1])
type Amount = typeof(declaration.rewards[1].gives[1])

local ACCOUNT = `account of the {declaration.office}`
local ledger = { OWNERS = { "player", "contract", ACCOUNT }, families = {} :: { string } }

class { name = ACCOUNT, called = { "public account" }, members = declaration.accounts }

for _, declared in declaration.assets do
    local kinds: any = declared.kinds
    if type(kinds) == "table" then
        words { name = `kind of {declared.name}`, values = declared.kinds }
        kinds = `kind of {declared.name}`
    end
    asset {
        name = declared.name,
        called = declared.called,
        kinds = kinds,
        owners = ledger.OWNERS,
        fixed = declared.fixed,
        indestructible = declared.indestructible,
    }
    table.insert(ledger.families, declared.name)
end
for _, unit in declaration.units do
    table.insert(ledger.families, unit.name)
end

-- A name may start with "$", which a formula would take for a variable.
function ledger.literal(value: any): Formula
    return { "quote", value }
end
local literal = ledger.literal

-- Whether the act that a listener hears of is the office's own, and whether it names the office's assets.
ledger.IS_OWN_ACT = { "=", "$contract", literal(declaration.title) } :: { Formula }
ledger.IS_KEPT = { "among", "$said.what.1.family", literal(ledger.families) } :: { Formula }

-- A requirement that leaves the act to the officer if it is not met.
function ledger.or_held(condition: Formula, ...: Formula): { that: Formula, otherwise: Formula }
    local reason: { Formula } = { "text", ... }
    return { that = condition, otherwise = { "hold", reason } :: { Formula } }
end

on {
    name = "offices",
    event = "install",
    does = {
        {
            "each",
            "office",
            literal { declaration.office, table.unpack(declaration.granted_by) },
            { "call", "offices.establish", "$office" },
        },
    },
}

on {
    name = "agents",
    event = "acting for",
    order = 90,
    applies = { "or", ledger.IS_OWN_ACT, ledger.IS_KEPT },
    requires = {
        ledger.or_held(false, "the officer must judge whether ", "$actor", " can act for ", "$principal"),
    },
}

function ledger.can_grant(person: Holder): boolean
    for _, office in declaration.granted_by do
        if named(office).Holder == person then
            return true
        end
    end
    return false
end

-- Nobody's bare word makes assets for emself.
function ledger.must_be_granter(actor: Holder, recipient: Holder, family: string)
    if not ledger.can_grant(actor) then
        hold(`{actor} is not on record as an officer who can grant {family}s, and names no reward`)
    elseif recipient == actor and named(declaration.office).Holder ~= actor then
        hold(`{actor} grants {family}s to emself, and names no reward`)
    end
end

function ledger.unit_called(name: string): Unit?
    for _, unit in declaration.units do
        if unit.name == name then
            return unit
        end
    end
    return nil
end

function ledger.worth(unit: Unit, number: number): number
    local exact = number * this()[unit.switch] / unit.divisor
    -- Otherwise 1.1 x 10 would round up to 12.
    local near = math.round(exact * 1e6) / 1e6
    return if unit.round == "up"
        then math.ceil(near)
        elseif unit.round == "down" then math.floor(near)
        else math.round(near)
end

-- `worth` as a formula. Only the fraction is scaled, which keeps it in range.
function ledger.worth_formula(unit: Unit, number: Formula): Formula
    local switch = { "has", literal(declaration.title), literal(unit.switch) }
    local whole = { "floor", "$exact" }
    local near = { "+", whole, { "/", { "round", { "*", { "-", "$exact", whole }, 1e6 } }, 1e6 } }
    return {
        "do",
        { "let", "exact", { "/", { "*", number, switch }, unit.divisor } },
        { if unit.round == "up" then "ceil" elseif unit.round == "down" then "floor" else "round", near },
    }
end

-- The same lot, with a unit turned into its currency.
function ledger.converted(lot: Lot): Lot
    local unit = ledger.unit_called(lot.family)
    if not unit then
        return lot
    end
    local number = lot.count or hold(`it does not say how many {unit.name}s`)
    return { family = unit.of, asset = unit.of, count = ledger.worth(unit, number), owner = lot.owner }
end

-- What some amounts come to for one recipient.
function ledger.due(amounts: { Amount }, recipient: Holder): { Lot }
    local lots = {}
    for _, amount in amounts do
        local name = if amount.own then `{recipient} {amount.family}` else amount.asset
        table.insert(lots, ledger.converted { family = amount.family, asset = name, count = amount.count })
    end
    return lots
end

function ledger.give(recipient: Holder, lots: { Lot })
    for _, stated in lots do
        local lot = ledger.converted(stated)
        local name = lot.asset or hold(`it does not say which kind of {lot.family}`)
        grant(recipient, name, lot.count or hold(`it does not say how many {lot.family}s`))
    end
end

-- Destroys a payment, and gives what it came to.
function ledger.take(payer: Holder, payment: { Lot }): { Holding }
    local lots = {}
    for _, lot in payment do
        check((lot.owner or payer) == payer, `{payer} cannot pay with {lot.owner}'s assets`)
        table.insert(lots, ledger.converted(lot))
    end
    local paid = settle(payer, lots)
    for _, holding in paid do
        revoke(payer, holding.asset, holding.count)
    end
    return paid
end

function ledger.wording(lots: { Lot }): string
    local items = {}
    for _, lot in lots do
        table.insert(
            items,
            `{lot.count or "all"} {lot.asset or lot.family}{if lot.count == 1 then "" else "s"}`
        )
    end
    return if #items == 0 then "nothing" else table.concat(items, ", ")
end

-- What is due, with the kinds that a player chose and, if `at_most`, eir counts. Nil if e stated anything else.
function ledger.as_stated(due: { Lot }, stated: { Lot }, at_most: boolean?): { Lot }?
    local agreed, is_stated = table.clone(due), {}
    for _, written in stated do
        local lot, found = ledger.converted(written), nil :: number?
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

return ledger
