--!strict
local common = require("./common")
local privileges = require("./privileges")

local OFFER_LASTS = 7 * DAY

type Goods = { { asset: string, count: number } }

-- A player's offers by recipient, each { made, give, take }.
switch { name = "Offers", of = "player", internal = true }

local function goods(lots: { Lot }?, owner: Holder): Goods
    local listed: Goods = {}
    for _, lot in lots or {} :: { Lot } do
        local asset: string = lot.asset or hold(`it does not say which {lot.family}`)
        check(lot.owner == nil or lot.owner == owner, `that side of the trade is {owner}'s to give`)
        local amount: number = lot.count or count(owner, asset)
        table.insert(listed, { asset = asset, count = amount })
    end
    return listed
end

local function written(listed: Goods): string
    local items = {}
    for _, item in listed do
        table.insert(items, `{item.count} {item.asset}`)
    end
    return if #items == 0 then "nothing" else table.concat(items, " and ")
end

local function standing_offer(from: Holder, to: Holder): any
    local offer: any = (from.Offers or {})[to]
    return if offer ~= nil and now() < offer.made + OFFER_LASTS then offer else nil
end

local function put(from: Holder, to: Holder, offer: any)
    local offers = from.Offers or {}
    offers[to] = offer
    from.Offers = offers
end

-- The other party, where the sentence leaves em out because there is only one.
local function only(has_offer: (Holder) -> any): Holder
    local found = {}
    for _, player in members("player") do
        if has_offer(player) then
            table.insert(found, player)
        end
    end
    check(#found > 0, "there is no such offer")
    return if #found == 1
        then found[1]
        else hold("there are several offers, so it must name the other player")
end

local GIVE = "(<give: assets>|nothing)"
local TAKE = "[in (exchange|return)] for (<take: assets>|nothing)"

action {
    name = "offer",
    says = {
        `offer (<to: player>|to <to: player>) [a trade of] {GIVE} {TAKE}`,
        `offer [to (trade|give)] {GIVE} (to|with) <to: player> {TAKE}`,
        `offer to (trade|give) <to: player> {GIVE} {TAKE}`,
        `offer [to trade] {GIVE} {TAKE} (to|with|from) <to: player>`,
    },
    clause = "Items",
    help = "Offer a trade, which stands for 7 days. Either side may be nothing.",
    example = "I offer Bo 2 Tokens and 1 Orb for 5 Coins.",
    by = "player",
    act = function(player, said)
        check(said.to ~= player, "a trade takes two players")
        common.require_reputable(player)
        common.require_reputable(said.to)
        local give, take = goods(said.give, player), goods(said.take, said.to)
        put(player, said.to, { made = now(), give = give, take = take })
        say(
            `{player} offers {said.to} {written(give)} for {written(take)}, until {date(now() + OFFER_LASTS)}.`
        )
    end,
}

action {
    name = "withdraw an offer",
    says = { "(withdraw|retract|cancel|rescind|revoke) my [trade] offer [to <to: player>]" },
    clause = "Items",
    help = "End an offer.",
    example = "I withdraw my offer to Bo.",
    by = "player",
    act = function(player, said)
        local to = said.to
            or only(function(other)
                return standing_offer(player, other)
            end)
        check(standing_offer(player, to), `{player} has no offer standing to {to}`)
        put(player, to, nil)
        say(`{player} withdraws eir offer to {to}.`)
    end,
}

action {
    name = "accept",
    says = {
        "(accept|take|agree to|consent to) <from: player>'s [trade] (offer|trade)",
        "(accept|take|agree to|consent to) [the|this|that] [trade] (offer|trade) (from|of|by|made by|offered by|with) <from: player>",
        "accept [the|this|that|your] [trade] (offer|trade)",
    },
    clause = "Items",
    help = "Make the trade that another player has offered.",
    example = "I accept Ada's offer.",
    by = "player",
    act = function(player, said)
        local from = said.from
            or only(function(other)
                return standing_offer(other, player)
            end)
        local offer = standing_offer(from, player) or fail(`{from} has no offer standing to {player}`)
        common.require_reputable(player)
        local sides = { { from, player, offer.give }, { player, from, offer.take } } :: { { any } }
        -- Both sides part with their items first, so neither pays with what the other gives.
        for _, side in sides do
            for _, item in side[3] do
                check(traits(item.asset), `{item.asset} no longer exists`)
                revoke(side[1], item.asset, item.count)
            end
        end
        for _, side in sides do
            for _, item in side[3] do
                grant(side[2], item.asset, item.count)
            end
        end
        put(from, player, nil)
        say(`{from} trades {written(offer.give)} to {player} for {written(offer.take)}.`)
    end,
}

action {
    name = "give",
    says = { `@transfer Orb|Token|Coin|Nomicube|Currency|{table.concat(privileges.NAMES, "|")}` },
    clause = "Items",
    unlisted = true,
    act = function()
        fail('items change hands only by trade, so offer them "for nothing"')
    end,
}

local trades = {}

function trades.standing(): { string }
    local lines = {}
    for _, from in flipped("Offers") do
        for _, to in members("player") do
            local offer = standing_offer(from, to)
            if offer then
                local ends = date(offer.made + OFFER_LASTS)
                table.insert(
                    lines,
                    `{from} offers {to} {written(offer.give)} for {written(offer.take)}, until {ends}.`
                )
            end
        end
    end
    return lines
end

return trades
