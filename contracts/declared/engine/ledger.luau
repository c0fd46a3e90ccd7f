--!strict
-- The office's assets, and who may deal with them.

local declaration = require("./declaration")
local wordings = require("./wordings")

local ACCOUNT = `account of the {declaration.office}`
local ledger = { families = wordings.families }

class { name = ACCOUNT, called = { "public account" }, members = declaration.accounts }

function ledger.class_of(owners: string): string
    return if owners == "account" then ACCOUNT else owners
end

function ledger.owners_of(family: string): { string }
    local listed = { "player", "contract", "account" }
    for _, declared in declaration.assets do
        listed = declared.name == family and declared.owners or listed
    end
    local classes = {}
    for _, owners in listed do
        table.insert(classes, ledger.class_of(owners))
    end
    return classes
end

for _, declared in declaration.assets do
    local kinds: any = declared.kinds
    if type(kinds) == "table" then
        kinds = `kind of {declared.name}`
        local aliases = if next(declared.aliases) then declared.aliases else nil
        words { name = kinds, values = declared.kinds, aliases = aliases }
    end
    asset {
        name = declared.name,
        called = declared.called,
        kinds = kinds,
        format = declared.format,
        owners = ledger.owners_of(declared.name),
        fixed = declared.fixed,
        indestructible = declared.indestructible,
    }
end

-- A name may start with "$", which a formula would take for a variable.
function ledger.literal(value: any): Formula
    return { "quote", value }
end
local literal = ledger.literal

-- Makes a function something that formulas can call, and gives what builds such a call.
function ledger.formula(name: string, run: (...any) -> ...any): (...Formula) -> Formula
    offer { name = name, rules_only = true, run = run }
    return function(...: Formula): Formula
        return { "call", `{declaration.id}.{name}`, ... }
    end
end

-- Whether the act that a listener hears of is the office's own, and whether it names the office's assets.
ledger.IS_OWN_ACT = { "=", "$contract", literal(declaration.title) } :: { Formula }
ledger.IS_KEPT = { "among", "$said.what.1.family", literal(ledger.families) } :: { Formula }

-- A requirement that leaves the act to the officer if it is not met.
function ledger.or_held(condition: Formula, ...: Formula): { that: Formula, otherwise: Formula }
    local reason: { Formula } = { "text", ... }
    return { that = condition, otherwise = { "hold", reason } :: { Formula } }
end

-- An older game's contracts, and another year's, lack some offers.
function ledger.is_offered(by: string | Holder, name: string): boolean
    local other = installed(by)
    return other ~= nil and table.find(other.offers, name) ~= nil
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

-- An office that is kept alone does not know who is whose agent.
on {
    name = "agents",
    event = "acting for",
    order = 90,
    applies = { "or", ledger.IS_OWN_ACT, ledger.IS_KEPT },
    run = function(asked): boolean?
        local assets = installed("assets")
        if assets and assets.followed or not declaration.complete then
            hold(`the officer must judge whether {asked.actor} can act for {asked.principal}`)
        end
        return nil
    end,
}

-- Stops anyone but the office's holder, or a deputy where the game has them.
ledger.as_officer = ledger.formula("exercise", function(actor: Holder)
    local office = named(declaration.office)
    if ledger.is_offered(describe("Holder", office).contract, "may_exercise") then
        call("offices.exercise", declaration.office, actor)
    elseif office.Holder ~= actor then
        hold(`{actor} is not on record as the {office}`)
    end
end)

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
        hold(
            `{actor} is not on record as an officer who can grant {wordings.plural(family)}, and names no reward`
        )
    elseif recipient == actor and named(declaration.office).Holder ~= actor then
        hold(`{actor} grants {wordings.plural(family)} to emself, and names no reward`)
    end
end

-- Fines, contracts' terms and the like rest on texts that other offices apply.
function ledger.check_taking(actor: Holder, owner: Holder, family: string)
    if owner == actor then
        return
    end
    local is_contract, may = is(owner, "contract"), nil :: boolean?
    if is_contract and ledger.is_offered("assets", "may_draw") then
        may = call("assets.may_draw", actor, owner)
    end
    if may == nil and (is_contract or not declaration.complete) then
        local remedy = if is_contract then `; to allow it from now on, set {owner}'s Drawers` else ""
        hold(`the officer must judge whether {actor} can take {owner}'s {wordings.plural(family)}{remedy}`)
    end
    check(may, `{actor} has no leave to take {owner}'s {wordings.plural(family)}`)
end

return ledger
