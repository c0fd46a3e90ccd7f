--!strict
-- New assets that an officer grants, and assets that are taken from others.

local amounts = require("./amounts")
local declaration = require("./declaration")
local ledger = require("./ledger")

if #ledger.families == 0 then
    return {}
end

action {
    name = "grant",
    help = "Grant assets, as an officer who can.",
    example = `I grant Bo 1 {ledger.families[1]}.`,
    unlisted = #declaration.granted_by == 0,
    says = { `@create {table.concat(ledger.families, "|")}` },
    payment = "optional",
    tags = { "foreign payment" },
    requires = {
        ledger.or_held({ "not", { "or", "$payment", "$foreign" } }, "nothing is for sale at that price"),
    },
    act = function(actor, said)
        for _, lot: Lot in said.what do
            local to = lot.owner or said.to or actor
            ledger.must_be_granter(actor, to, lot.family)
            amounts.give(to, { lot })
        end
    end,
}

action {
    name = "withdraw",
    help = "Take assets from a contract whose text allows it.",
    unlisted = true,
    says = { "(withdraw|draw) <what: assets> from <from: contract>" },
    applies = { "among", "$what.1.family", ledger.literal(ledger.families) },
    act = function(actor, said)
        for _, stated: Lot in said.what do
            local lot = amounts.converted(stated)
            local kind = traits(lot.family)
            ledger.check_taking(actor, said.from, lot.family)
            check(kind and not kind.fixed, `{lot.family} is fixed, so it cannot be transferred`)
            for _, holding in settle(said.from, { lot }) do
                transfer(said.from, actor, holding.asset, holding.count)
            end
        end
    end,
}

on {
    name = "taking from others",
    event = "before act",
    applies = { "and", { "not", ledger.IS_OWN_ACT }, ledger.IS_KEPT },
    run = function(act)
        local lot = act.said.what[1]
        local owner = act.said.from or lot.owner or act.actor
        if owner ~= named("Lost and Found") then
            ledger.check_taking(act.actor, owner, lot.family)
        end
    end,
}

return {}
