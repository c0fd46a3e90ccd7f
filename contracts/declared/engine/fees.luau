--!strict
-- The office's assets, paid for something that another office keeps.

local declaration = require("./declaration")
local ledger = require("./ledger")

type Fee = typeof(declaration.fees[1])

local FEE = "[a fee of] <fee: assets>"

local function no_lot(test: Formula): Formula
    return { "=", { "size", { "those", "lot", "$fee", test } }, 0 }
end

local function requirements(fee: Fee): { { that: Formula, otherwise: Formula } }
    local required, accepted = {}, { fee.paid_in }
    for _, unit in declaration.units do
        local is_vague = { "and", { "=", "$lot.family", ledger.literal(unit.name) }, { "not", "$lot.count" } }
        table.insert(required, ledger.or_held(no_lot(is_vague), `it does not say how many {unit.name}s`))
        if unit.of == fee.paid_in then
            table.insert(accepted, unit.name)
        end
    end
    local is_other = { "not", { "among", "$lot.family", ledger.literal(accepted) } }
    local reason = ledger.literal(`{fee.name} is known to be paid for only in {fee.paid_in}s`)
    table.insert(required, ledger.or_held(no_lot(is_other), reason))
    return required
end

for _, fee in declaration.fees do
    local says = {}
    for _, written in fee.to do
        local gaps = 0
        local purpose = string.gsub(written, "%*", function()
            gaps += 1
            return `[<gap{gaps}: words>]`
        end)
        table.insert(says, `(pay|spend|expend|destroy) {FEE} [in order] to {purpose}`)
        table.insert(says, `{purpose} (by (paying|spending|destroying) {FEE}|for a fee of <fee: assets>)`)
    end
    action {
        name = `pay for {fee.name}`,
        help = `Pay {fee.paid_in}s for {fee.name}.`,
        says = says,
        requires = requirements(fee),
        limit = if fee.once_per then { per = fee.once_per } else nil,
        does = {
            { "say", ledger.literal(`{fee.name} is another office's to check, and is assumed to work.`) },
        },
        act = function(payer, said)
            ledger.take(payer, said.fee)
        end,
    }
end

return {}
