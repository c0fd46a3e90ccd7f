--!strict
-- New assets that an officer grants, or that a player buys.

local declaration = require("./declaration")
local ledger = require("./ledger")

type Sale = typeof(declaration.sales[1])

if #ledger.families == 0 then
    return {}
end

local function stem(noun: string): string
    local singular = string.gsub(string.gsub(string.lower(noun), "ies$", "y"), "s$", "")
    return singular
end

local function is_price_of(sale: Sale, buyer: Holder, said: Said): boolean
    if sale.foreign_price then
        local paid = said.foreign
        return paid ~= nil
            and #paid == 1
            and paid[1].count == sale.foreign_price.count
            and stem(paid[1].asset) == stem(sale.foreign_price.asset)
    elseif not said.payment or not sale.price then
        return false
    end
    local price, total = ledger.due({ sale.price }, buyer)[1], 0
    for _, written in said.payment do
        local lot = ledger.converted(written)
        if lot.family ~= price.family or price.asset and lot.asset ~= price.asset then
            return false
        end
        total += lot.count or math.huge
    end
    return total == price.count
end

-- The more of it there is, the less a sale gives.
local function goods(sale: Sale, buyer: Holder): { Lot }
    local lots, supply = ledger.due(sale.gives, buyer), 0
    for _, holding in owners(lots[1].asset or lots[1].family) do
        supply += holding.count
    end
    for _, step in sale.scarcity do
        if supply >= step.from then
            lots[1].count = step.count
        end
    end
    return lots
end

local function buy(buyer: Holder, said: Said, sales: { Sale })
    local offered = {}
    for _, sale in sales do
        if not is_price_of(sale, buyer, said) then
            continue
        end
        local due = goods(sale, buyer)
        local lots = ledger.as_stated(due, said.what or {})
        table.insert(offered, ledger.wording(due))
        if lots then
            check(is(buyer, "player"), `{buyer} is not a player`)
            if sale.once_per then
                allow(buyer, `buy a {sale.name}`, { per = sale.once_per })
            end
            if sale.foreign_price then
                local price = sale.foreign_price
                say(
                    `The payment of {price.count} {price.asset} is another office's to check, and is assumed good.`
                )
            else
                ledger.take(buyer, said.payment)
            end
            ledger.give(buyer, lots)
            return
        end
    end
    hold(
        if #offered > 0
            then `that price buys {table.concat(offered, ", or ")}`
            else "nothing is for sale at that price"
    )
end

action {
    name = "grant or buy",
    help = "Grant assets, as an officer who can, or buy them at their price.",
    example = `I grant Bo 1 {ledger.families[1]}.`,
    says = { `@create {table.concat(ledger.families, "|")}` },
    payment = "optional",
    tags = { "foreign payment" },
    act = function(actor, said)
        local is_paid = said.payment or said.foreign
        for _, lot: Lot in said.what do
            local to = lot.owner or said.to or actor
            if is_paid and to ~= actor then
                hold(`it buys for {to}, and no sale is known to allow that`)
            elseif not is_paid then
                ledger.must_be_granter(actor, to, lot.family)
                ledger.give(to, { lot })
            end
        end
        if is_paid then
            buy(actor, said, declaration.sales)
        end
    end,
}

-- Players often leave the count to the rules.
for _, family in ledger.families do
    local sales = {}
    for _, sale in declaration.sales do
        if sale.gives[1].family == family then
            table.insert(sales, sale)
        end
    end
    if #sales > 0 then
        action {
            name = `buy {family}s`,
            help = `Buy as many {family}s as the price gives.`,
            says = { `(buy|grant|award|gain|create) [myself] [X|some] [my own] {family}s [of my [own] type]` },
            payment = "required",
            tags = { "foreign payment" },
            act = function(buyer, said)
                buy(buyer, said, sales)
            end,
        }
    end
end

local OWNER = { "or", "$said.from", "$said.what.1.owner", "$actor" }

-- Fines and the like rest on rules that other offices apply.
on {
    name = "taking from others",
    event = "before act",
    applies = { "and", { "not", ledger.IS_OWN_ACT }, ledger.IS_KEPT },
    requires = {
        ledger.or_held(
            { "among", OWNER, { "list", "$actor", "Lost and Found" } },
            "the officer must judge whether ",
            "$actor",
            " can take ",
            OWNER,
            "'s ",
            "$said.what.1.family",
            "s"
        ),
    },
}

return {}
