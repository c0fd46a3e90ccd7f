--!strict

local declaration = require("./declaration")
local ledger = require("./ledger")

type Amount = typeof(declaration.paydays[1].gives[1])

local literal = ledger.literal

local function payment(amount: Amount): Formula
    local unit = ledger.unit_called(amount.family)
    if unit then
        return { "grant", "$player", literal(unit.of), ledger.worth_formula(unit, amount.count) }
    end
    local name = if amount.own then { "text", "$player", ` {amount.family}` } else literal(amount.asset)
    return { "grant", "$player", name, amount.count }
end

-- `gives` would not do: it comes before the clearing, and cannot name a player's own kind.
for _, payday in declaration.paydays do
    local clearing =
        { "each", "lot", { "owners", "$family" }, { "revoke", "$lot.owner", "$lot.asset", "$lot.count" } }
    local is_paid = payday.inactive or { "=", { "has", "$player", "Activity" }, "Active" }
    local payments: { Formula } = { "do" }
    for _, amount in payday.gives do
        table.insert(payments, payment(amount))
    end
    duty {
        name = payday.name,
        help = payday.name,
        every = payday.every,
        does = {
            { "each", "family", literal(payday.clears), clearing },
            { "each", "player", { "members", "player" }, { "if", is_paid, payments } },
        },
    }
end

return {}
