--!strict

local amounts = require("./amounts")
local declaration = require("./declaration")
local ledger = require("./ledger")

local literal = ledger.literal

local pay = ledger.formula("pay", function(place: number, payee: Holder): { Lot }
    local payday = declaration.paydays[place]
    return amounts.due(payday.gives, payee, if payday.times then payee[payday.times] else 1)
end)

-- `gives` would not do: it comes before the clearing, and cannot name a player's own kind.
for place, payday in declaration.paydays do
    local clearing =
        { "each", "lot", { "owners", "$family" }, { "revoke", "$lot.owner", "$lot.asset", "$lot.count" } }
    local is_paid: { Formula } = {
        "and",
        payday.inactive or payday.to ~= "player" or { "=", { "has", "$payee", "Activity" }, "Active" },
        not payday.times or { ">", { "has", "$payee", literal(payday.times) }, 0 },
    }
    duty {
        name = payday.name,
        help = payday.name,
        every = payday.every,
        does = {
            { "each", "family", literal(payday.clears), clearing },
            {
                "each",
                "payee",
                { "those", "payee", { "members", ledger.class_of(payday.to) }, is_paid },
                if payday.scales then amounts.scaled(payday.scales, "$payee") else false,
                { "each", "lot", pay(place, "$payee"), { "gain", "$payee", "$lot.asset", "$lot.count" } },
            },
        },
    }
end

return {}
