--!strict
-- What a sentence orders of one sale or fee, and whether its figures are right. Nothing here changes the game.

local amounts = require("./amounts")
local declaration = require("./declaration")
local wordings = require("./wordings")

type Deal = typeof(declaration.sales[1])
type Amount = typeof(declaration.sales[1].gives[1])

-- `parts` has the lots that are stated for each price, and `due` what each comes to.
type Order = {
    x: number?,
    rounds: number,
    parts: { { Lot } },
    due: { Lot },
    goods: { Lot },
    has_price: boolean,
    has_kinds: boolean,
    has_goods: boolean,
}

local MOST_ROUNDS = 1000
local FILLERS = { "of", "the", "type", "kind", "a", "an" }
local LISTING = { "and", "all", "each", "both", "every" }
local VARIED = { "different", "distinct", "unique" }

local orders = {}

local function sentence(): string
    local mail = message()
    return string.lower(mail and mail.sentence or "")
end

local function stems(text: string): { string }
    local found = {}
    for word in string.gmatch(string.lower(text), "%S+") do
        local singular = string.gsub(string.gsub(word, "ies?$", "y"), "(..)s$", "%1")
        table.insert(found, singular)
    end
    return found
end

-- A lot of the price's family, if some words that the game does not know name one. Any other words give its kind.
local function as_foreign(price: Amount, written: { asset: string, count: number }): Lot?
    local name, said, rest = stems(price.family), stems(written.asset), {}
    for _, word in said do
        if not table.find(name, word) and not table.find(FILLERS, word) then
            table.insert(rest, word)
        end
    end
    if not price.is_foreign or not table.find(said, name[#name]) then
        return nil
    end
    local kind = if #rest > 0 then table.concat(rest, " ") else nil
    return { family = price.family, kind = kind, count = written.count }
end

-- "All my Stamps" and "3 Stamps" by their kinds, where the payer's holdings leave no choice.
local function spelled_out(lot: Lot, price: Amount, payer: Holder): { Lot }
    if lot.asset then
        local all = { family = lot.family, asset = lot.asset, kind = lot.kind, owner = lot.owner } :: Lot
        all.count = lot.count or count(payer, lot.asset)
        return { all }
    end
    local held, lots = holdings(payer, lot.family), {} :: { any }
    local is_all = (lot.count or math.huge) == count(payer, lot.family) or not lot.count
    local is_one_each = price.kinds == "different" and lot.count == #held
    for _, holding in if is_all or is_one_each or #held == 1 then held else {} do
        local number = if is_all then holding.count elseif is_one_each then 1 else lot.count
        table.insert(lots, {
            family = lot.family,
            asset = holding.asset,
            kind = holding.kind,
            count = number,
            owner = lot.owner,
        })
    end
    return if #lots > 0 then lots else { lot }
end

-- The stated payment, divided among the prices. Nil if some of it is of no sort that the deal takes.
local function divided(deal: Deal, payer: Holder, said: Said): { { Lot } }?
    local parts, left = {}, #(said.payment or {}) + #(said.foreign or {})
    for _, price in deal.prices do
        local unit, lots = amounts.unit_called(price.family), {} :: { Lot }
        for _, written: Lot in said.payment or {} do
            local lot = amounts.converted(written)
            if lot.family == (if unit then unit.of else price.family) then
                left -= 1
                -- In a longer list, "and 2 Stamps" may be any that the others leave.
                for _, part in
                    if #said.payment == 1 or lot.asset then spelled_out(lot, price, payer) else { lot }
                do
                    table.insert(lots, part)
                end
            end
        end
        for _, written in said.foreign or {} do
            local lot = as_foreign(price, written)
            if lot then
                left -= 1
                table.insert(lots, lot)
            end
        end
        table.insert(parts, lots)
    end
    return if left == 0 then parts else nil
end

local function total(lots: { Lot }): number
    local sum = 0
    for _, lot in lots do
        sum += lot.count or 0
    end
    return sum
end

-- A lot of no stated kind is given the benefit of the doubt.
local function has_kinds(price: Amount, lots: { Lot }): boolean
    local by_kind, kinds = {} :: { [string]: number }, 0
    for _, lot in lots do
        local kind = lot.kind
        if price.asset and lot.kind and lot.asset ~= price.asset then
            return false
        elseif kind and table.find(VARIED, kind) then
            return price.kinds ~= "alike"
        elseif kind and price.kinds then
            kinds += if by_kind[kind] then 0 else 1
            by_kind[kind] = (by_kind[kind] or 0) + (lot.count or 0)
            if price.kinds == "different" and by_kind[kind] > 1 or price.kinds == "alike" and kinds > 1 then
                return false
            end
        end
    end
    return true
end

-- The more of it there is, the less a sale gives.
local function goods_of(deal: Deal, buyer: Holder, rounds: number, x: number?): { Lot }
    local lots = amounts.due(deal.gives, buyer, rounds, x)
    if #deal.scarcity == 0 then
        return lots
    end
    local usual, supply, made = amounts.due(deal.gives, buyer, 1, x)[1].count, 0, 0
    for _, holding in owners(lots[1].asset or lots[1].family) do
        supply += holding.count
    end
    for _ = 1, rounds do
        local number = usual or 0
        for _, step in deal.scarcity do
            number = if supply + made >= step.from then step.count else number
        end
        made += number
    end
    lots[1].count = made
    return lots
end

local function stated_count(said: Said): number?
    return said.count or if said.one then 1 else nil
end

local function stated_goods(deal: Deal, said: Said): { Lot }
    local goods, number = deal.gives[1], stated_count(said)
    if said.what or not goods or not number then
        return said.what or {}
    end
    return { { family = goods.family, asset = goods.asset, count = number } }
end

-- A payment that is so many times the price says how many rounds it is. Otherwise the goods do.
local function rounds_of(deal: Deal, buyer: Holder, said: Said, paid: number): number
    local rounds = paid / (amounts.due(deal.prices, buyer)[1].count or 1)
    if not deal.multiples then
        return 1
    elseif rounds < 1 or rounds % 1 ~= 0 or #deal.gives == 0 and stated_count(said) then
        local wanted, each = stated_goods(deal, said)[1], amounts.due(deal.gives, buyer)[1]
        rounds = if wanted and each
            then math.ceil((amounts.converted(wanted).count or 1) / math.max(1, each.count or 1))
            else stated_count(said) or 1
    end
    return math.clamp(rounds, 1, MOST_ROUNDS)
end

function orders.is_paid(said: Said): boolean
    return said.payment ~= nil or said.foreign ~= nil
end

local is_paid = orders.is_paid

-- Whether it needs no saying what is paid.
function orders.has_plain_price(deal: Deal): boolean
    for _, price in deal.prices do
        if price.per_x ~= 0 or price.kinds or not (price.asset or price.is_foreign) then
            return false
        end
    end
    return #deal.prices == 1
end

-- Nil if the sentence is about other goods, or pays in other assets.
local function read(deal: Deal, buyer: Holder, said: Said): Order?
    local parts, is_sold = divided(deal, buyer, said), said.what == nil
    for _, lot in if said.what then amounts.due(deal.gives, buyer) else {} do
        is_sold = is_sold or lot.family == amounts.converted(said.what[1]).family
    end
    if not parts or not is_sold then
        return nil
    end
    local x: number? = nil
    for place, price in deal.prices do
        x = if price.per_x ~= 0 then total(parts[place]) else x
    end
    local rounds, bounds = rounds_of(deal, buyer, said, total(parts[1])), deal.x or { 1, math.huge }
    local due, offered = amounts.due(deal.prices, buyer, rounds, x), goods_of(deal, buyer, rounds, x)
    -- With no price, a smaller count would not show how many rounds are meant.
    local goods =
        amounts.as_stated(offered, stated_goods(deal, said), deal.at_most and (is_paid(said) or rounds == 1))
    local order = {
        x = x,
        rounds = rounds,
        parts = parts,
        due = due,
        goods = goods or offered,
        has_price = (is_paid(said) or orders.has_plain_price(deal))
            and (not x or x >= bounds[1] and x <= bounds[2] and x % 1 == 0),
        has_kinds = true,
        has_goods = goods ~= nil and (said.kind or buyer) == buyer,
    }
    for place, price in if is_paid(said) then deal.prices else {} do
        order.has_price = order.has_price and total(parts[place]) == due[place].count
        order.has_kinds = order.has_kinds and has_kinds(price, parts[place])
    end
    return order
end

-- How well a sentence fits, so that the nearest deal takes it. The `place` settles which one explains a mistake.
function orders.fit(deal: Deal, place: number, buyer: Holder, said: Said): number?
    local order = read(deal, buyer, said)
    if not order then
        return nil
    end
    local detail = if said.what
        then 4
        else (if stated_count(said) then 2 else 0) + (if said.kind then 1 else 0)
    local merit = 1 + detail
    for _, is_right in { order.has_kinds, order.has_price, order.has_goods } do
        merit = merit * 2 + if is_right then 1 else 0
    end
    return merit * 1000 - if order.has_kinds and order.has_price and order.has_goods then 0 else place
end

function orders.price(deal: Deal, due: { Lot }?): string
    local items = {}
    for place, price in deal.prices do
        local lot = due and due[place] or { family = price.family, asset = price.asset, count = price.count }
        local name, range = lot.asset or lot.family, deal.x
        local number = if price.per_x == 0
            then `{lot.count}`
            elseif range then `{range[1]} to {range[2]}`
            else "some"
        local kinds = if price.kinds == "alike"
            then " of one kind"
            elseif price.kinds then ", each of another kind"
            else ""
        table.insert(items, `{number} {if number == "1" then name else wordings.plural(name)}{kinds}`)
    end
    return table.concat(items, " and ")
end

-- Whether brackets, which the reader passes over, state another price than the one that is due.
local function is_misquoted(due: Lot): boolean
    local name = stems(due.family)
    for number, noun in string.gmatch(sentence(), "%([^()%d]*(%d+) ([^()%d]+)%)") do
        if table.find(stems(noun or ""), name[#name]) and tonumber(number or "") ~= due.count then
            return true
        end
    end
    return false
end

-- Whether the words that a `*` took may list more things than were counted.
local function may_list_more(said: Said): boolean
    for _, word in stems(`{said.gap1 or ""} {said.gap2 or ""} {said.gap3 or ""}`) do
        if table.find(LISTING, word) then
            return true
        end
    end
    return false
end

-- In "I pay 4 Coins to ring the bell twice", the reader repeats the payment too.
local function is_repeated(): boolean
    return string.find(sentence(), " to .* twice") ~= nil
        or string.find(sentence(), " to .* thrice") ~= nil
        or string.find(sentence(), " to .* times") ~= nil
end

-- The order, with exactly what is paid. It stops the step if anything is wrong.
function orders.place(deal: Deal, buyer: Holder, said: Said): any
    local order = read(deal, buyer, said) or hold("nothing is for sale at that price")
    -- An office's file may lack a price, unless it says that it has them all.
    local refuse = if declaration.complete then fail else hold
    local price, payment, paid = orders.price(deal, order.due), {}, {}
    for _, lot: Lot in said.what or {} do
        if (lot.owner or said.to or buyer) ~= buyer then
            hold(`it buys for {lot.owner or said.to}, and no sale is known to allow that`)
        end
    end
    local is_uncounted = deal.multiples and #deal.gives > 0 and #stated_goods(deal, said) == 0
    if deal.multiples and may_list_more(said) then
        hold("it does not say plainly how many it pays for")
    elseif
        is_paid(said)
        and is_repeated()
        and order.rounds > 1
        and not stated_count(said)
        and not said.what
    then
        hold("it does not say whether that is the price of each time, or of them all")
    elseif deal.multiples and #deal.gives == 0 and (stated_count(said) or order.rounds) ~= order.rounds then
        fail(`that is done from 1 to {MOST_ROUNDS} times at once`)
    elseif not is_paid(said) and not order.has_price then
        hold(`it does not say what is paid; the price is {price}`)
    elseif not is_paid(said) and is_uncounted and not deal.at_most and #deal.scarcity == 0 then
        hold("it says neither how many are bought nor what is paid")
    elseif not is_paid(said) and is_misquoted(order.due[1]) then
        hold(`the price is {price}, and the sentence seems to state another`)
    elseif not order.has_price or not order.has_kinds then
        refuse(`the price is {price}`)
    elseif not order.has_goods then
        -- Whether another office's name has a plural is not known.
        local first = order.goods[1]
        local is_bare = deal.gives[1].is_foreign and not first.asset
        local goods = if is_bare then `{first.count} {first.family}` else amounts.wording(order.goods)
        local stop = if #deal.scarcity > 0 or not is_paid(said) then hold else refuse
        stop(`{if is_paid(said) then "that price" else `the price of {price}`} buys {goods}`)
    end
    for place, lots in if is_paid(said) then order.parts else {} do
        for _, lot in lots do
            check((lot.owner or buyer) == buyer, `{buyer} cannot pay with {lot.owner}'s assets`)
        end
        local is_known = traits(order.due[place].family) ~= nil
        local exact: { any } = if is_known then settle(buyer, lots) else lots
        if not has_kinds(deal.prices[place], exact) then
            refuse(`the price is {price}`)
        end
        for _, lot in exact do
            table.insert(paid, lot)
            if is_known then
                table.insert(payment, lot)
            end
        end
    end
    for _, lot in order.goods do
        lot.asset = if deal.gives[1].is_foreign then lot.asset else amounts.name_of(lot)
    end
    return {
        x = order.x,
        rounds = order.rounds,
        due = order.due,
        goods = order.goods,
        payment = payment,
        paid = paid,
    }
end

return orders
