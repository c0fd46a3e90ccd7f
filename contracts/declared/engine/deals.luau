--!strict
-- Sales, whose goods this office keeps, and fees, whose goods another does.

local amounts = require("./amounts")
local declaration = require("./declaration")
local ledger = require("./ledger")
local orders = require("./orders")
local wordings = require("./wordings")

type Deal = typeof(declaration.sales[1])

local literal = ledger.literal
local deals = table.clone(declaration.sales)
for _, fee in declaration.fees do
    table.insert(deals, fee)
end
if #deals == 0 then
    return {}
end

words { name = wordings.ARTICLE, values = { "a", "an" } }

local function is_fee(place: number): boolean
    return place > #declaration.sales
end

-- Where the game keeps what a fee buys, that office's own rule takes the payment.
local function is_kept_here(name: string?): boolean
    local found = meaning(name or "")
    local thing = found.asset or found.switches[1]
    local keeper = thing and installed(thing.source)
    return keeper ~= nil and not keeper.followed
end

-- Whether its words with no payment, such as "I increase my Radiance", can mean nothing else.
local function is_only_for_sale(place: number): boolean
    local deal = deals[place]
    local is_switch = deal.gives[1] and deal.gives[1].is_switch
    return orders.has_plain_price(deal) and (is_fee(place) or is_switch)
end

local fit = ledger.formula("fit", function(place: number, buyer: Holder, said: Said, agrees: boolean): number?
    local deal = deals[place]
    local about = deal.about or deal.gives[1] and deal.gives[1].family
    if is_fee(place) and about and is_kept_here(about) then
        return nil
    end
    local merit = orders.fit(deal, place, buyer, said)
    if merit and not agrees and not orders.is_paid(said) then
        -- Any reading that pays outranks it.
        return if is_only_for_sale(place) then math.ceil(merit / 1000) else nil
    end
    return merit
end)

local order = ledger.formula("order", function(place: number, buyer: Holder, said: Said, agrees: boolean)
    if not agrees and not orders.is_paid(said) then
        hold(`that has a price; write "I pay {orders.price(deals[place])} to ..."`)
    end
    return orders.place(deals[place], buyer, said)
end)

local SAID = {}
for _, slot in { "payment", "foreign", "what", "to", "count", "one", "kind", "gap1", "gap2", "gap3" } do
    SAID[slot] = `${slot}`
end

local function costs(deal: Deal): { [string]: Formula }
    local by_name = {}
    for place, price in deal.prices do
        local unit = amounts.unit_called(price.family)
        by_name[if unit then unit.of else price.asset or price.family] = `$order.due.{place}.count`
    end
    return by_name
end

local function effects(deal: Deal, place: number): { Formula }
    local does: { Formula } = {}
    if deal.limit then
        local allow: { Formula } = { "allow", "$actor", literal(`pay for {deal.name}`), deal.limit }
        table.insert(does, { "each" :: Formula, "round", { "count_to", "$order.rounds" }, allow })
    end
    if is_fee(place) then
        table.insert(
            does,
            { "say", literal(`{deal.name} is another office's to check, and is assumed to work.`) }
        )
    else
        table.insert(
            does,
            { "each" :: Formula, "lot", "$order.goods", { "gain", "$actor", "$lot.asset", "$lot.count" } }
        )
    end
    local details = {
        contract = literal(declaration.title),
        name = literal(deal.name),
        actor = "$actor",
        x = "$order.x",
        count = "$count",
        paid = "$order.paid",
        goods = "$order.goods",
    }
    table.insert(does, { "emit" :: Formula, "deal made", details })
    return does
end

-- The words of one that `agrees` promise to pay, without stating the price.
local function declare_verb(place: number, name: string, says: { string }, agrees: boolean)
    local deal = deals[place]
    local placed: { Formula } = {
        "do",
        { "let", "order", order(place, "$actor", SAID, agrees) },
        { "let", "payment", "$order.payment" },
        true,
    }
    action {
        name = name,
        help = `Pay {orders.price(deal)} for {deal.name}.`,
        example = if agrees then nil else deal.example,
        -- A fee is another office's act, which that office lists.
        unlisted = agrees or is_fee(place) and not deal.example,
        says = says,
        by = "player",
        payment = if agrees then nil else "optional",
        tags = { "foreign payment" },
        applies = fit(place, "$actor", SAID, agrees),
        requires = { { that = placed, otherwise = "" } },
        costs = costs(deal),
        does = effects(deal, place),
    }
end

for place, deal in deals do
    local verb = if is_fee(place) then "pay for" else "buy"
    declare_verb(place, `{verb} {deal.name}`, wordings.paid(deal), false)
    if orders.has_plain_price(deal) or not is_fee(place) then
        declare_verb(place, `{verb} {deal.name} at its price`, wordings.unpriced(deal), true)
    end
end

return {}
