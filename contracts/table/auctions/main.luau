--!strict
contract {
    title = "Auctions",
    interface = 1,
    summary = "Sales to the highest bidder.",
}

local goods = require("lib/goods")
local seated = require("lib/seated")
local thread = require("lib/thread")

setting {
    name = "Auction Days",
    default = 3,
    min = 1,
    max = 30,
    help = "How long an auction lasts, unless its seller says.",
}

class { name = "auction" }
class { name = "open auction" }

switch { name = "Seller", of = "auction", type = "person" }
switch { name = "For Sale", of = "auction", type = "text" }
switch { name = "Bids In", of = "auction", type = "text" }
switch { name = "Least Bid", of = "auction", default = 1, min = 1 }
switch { name = "Top Bid", of = "auction", type = "number" }
switch { name = "Top Bidder", of = "auction", type = "person" }
switch { name = "Ends", of = "auction", type = "time" }
switch { name = "Goods", of = "auction", internal = true }

words { name = "auction unit", values = { "hour", "day", "week" } }

local SECONDS: { [string]: number } = { hour = HOUR, day = DAY, week = WEEK }
local LONGEST = 30 * DAY
local TIME = "[(for|lasting|ending in) [<length: number>] <unit: auction unit>]"
local SELL =
    "((auction [off]|(start|open|hold) an auction (of|for)) <lot: assets>|put <lot: assets> up for auction)"
local LEAST = "[and] [with] (starting at|from|a (minimum|starting) bid of|a reserve of)"

local function currency(written: string): string
    local meant = meaning(written)
    check(
        meant.asset or not meant.switches[1],
        `{written} is a switch and not an asset, so it cannot change hands`
    )
    local asset: any = meant.asset
    if not asset then
        hold(`no asset is called "{written}"`)
    end
    local lot: Lot = { family = asset.family, asset = if asset.has_kinds then nil else asset.name, count = 1 }
    return goods.named({ lot })[1].asset
end

local function top_bid(auction: Holder): goods.Goods
    local asset: string, amount: number? = auction["Bids In"], auction["Top Bid"]
    return if amount then { { asset = asset, count = amount } } else {}
end

local function drop_bid(auction: Holder)
    goods.give_back(auction["Top Bidder"], top_bid(auction))
    auction["Top Bid"], auction["Top Bidder"] = nil, nil
end

local function finish(auction: Holder, news: string)
    expel(auction, "open auction")
    cancel("end", auction)
    say(news)
    announce(`{auction} has ended`, news)
end

local function call_off(auction: Holder, reason: string)
    drop_bid(auction)
    goods.give_back(auction.Seller, auction.Goods)
    finish(auction, `{auction["For Sale"]} is not sold, since {reason}. Everything goes back.`)
end

action {
    name = "auction",
    clause = "1",
    help = "Put assets up for auction. They are held until it ends.",
    example = "I auction 3 Longbows for 2 days, with bids in Gold.",
    says = {
        `{SELL} {TIME} (with bids in|[with] bidding in|bids in) <currency: name> {TIME} [{LEAST} <least: number>] {TIME}`,
        `{SELL} {TIME} {LEAST} <reserve: assets> {TIME}`,
    },
    tags = { "trade" },
    act = function(seller, said)
        seated.check_player(seller)
        local seconds: number = if said.unit
            then ((said.length or 1) :: number) * SECONDS[said.unit :: any]
            else this()["Auction Days"] * DAY
        check(seconds >= HOUR and seconds <= LONGEST, "an auction lasts from an hour to 30 days")
        allow(seller, "start an auction", { times = 10, per = "day" })
        local lot, auction =
            goods.owned(seller, said.lot), create("auction", `Auction {next_number("auction")}`)
        goods.take(seller, lot)
        enrol(auction, "open auction")
        auction.Seller, auction.Goods, auction["For Sale"] = seller, lot, goods.wording(lot)
        local reserve = if said.reserve then goods.named(said.reserve :: any) else {}
        check(#reserve <= 1, "bids are in one asset")
        auction["Bids In"] = if reserve[1] then reserve[1].asset else currency(said.currency)
        auction["Least Bid"], auction.Ends =
            if reserve[1] then reserve[1].count else said.least, now() + seconds
        schedule("end", auction.Ends, auction)
        mention(auction)
        say(`{auction} ends at {date(auction.Ends)}. Players can reply "I bid {auction["Least Bid"]}."`)
    end,
}

action {
    name = "bid",
    clause = "2",
    help = "Bid in an auction. The top bid is held, and goes back when it is beaten.",
    example = "I bid 4.",
    says = {
        "(bid|(raise|increase|up) (my|the) bid to) (<amount: number>|<paid: assets>) [(on|in|for) (<auction: auction>|(the|this|that|<seller: person>'s) auction|it)]",
    },
    tags = { "trade" },
    act = function(bidder, said)
        seated.check_player(bidder)
        local lot = said.paid and said.paid[1]
        local auction: Holder = said.auction
            or thread.concerning("auction", "open auction", function(auction: Holder): boolean
                return auction.Seller ~= bidder and (said.seller or auction.Seller) == auction.Seller
            end, `no auction is open to {bidder}`)
        local asset = auction["Bids In"]
        check(is(auction, "open auction"), `{auction} has ended`)
        check(bidder ~= auction.Seller, "a seller cannot bid")
        check(
            not lot or #said.paid == 1 and (lot.asset or asset) == asset,
            `bids in {auction} are in {asset}`
        )
        if lot and not lot.asset then
            hold(`it does not say which kind of {lot.family}`)
        end
        check(not lot or (lot.owner or bidder) == bidder, `{bidder} can bid only eir own assets`)
        local amount = said.amount or lot.count or hold("it does not say how much")
        local least, beaten = (auction["Top Bid"] or auction["Least Bid"] - 1) + 1, auction["Top Bidder"]
        check(amount >= least, `the next bid is at least {least}`)
        drop_bid(auction)
        revoke(bidder, asset, amount)
        auction["Top Bid"], auction["Top Bidder"] = amount, bidder
        -- Otherwise a bid that cannot be honoured would shut out those that can.
        local refusal = seated.refusal("auctions.sell", auction, true)
        check(not refusal, `the sale could not go through: {refusal}`)
        mention(auction)
        if beaten and beaten ~= bidder then
            tell(
                beaten,
                `You are outbid in {auction}`,
                `{bidder} has bid {amount} {asset} for {auction["For Sale"]}.`
            )
        end
    end,
}

action {
    name = "cancel an auction",
    clause = "1",
    help = "Call off your auction, before anyone has bid.",
    example = "I cancel my auction.",
    says = { "(cancel|withdraw|call off) ((my|the|this|that) auction|<auction: auction>)" },
    act = function(seller, said)
        local auction: Holder = said.auction
            or thread.concerning("auction", "open auction", function(auction: Holder): boolean
                return auction.Seller == seller
            end, `{seller} has no open auction`)
        check(is(auction, "open auction"), `{auction} has ended`)
        check(auction.Seller == seller, `{auction} is {auction.Seller}'s`)
        check(not auction["Top Bidder"], `{auction["Top Bidder"]} has bid in {auction}, so it goes on`)
        call_off(auction, `{seller} has called it off`)
    end,
}

action {
    name = "take back a bid",
    clause = "2",
    unlisted = true,
    says = { "(cancel|withdraw|retract|take back) my bid" },
    act = function()
        fail("a bid stands until it is beaten")
    end,
}

offer {
    name = "sell",
    rules_only = true,
    run = function(auction: Holder, is_trial: boolean?)
        local winner = auction["Top Bidder"] or fail("nobody bid")
        goods.deliver(auction.Seller, winner, auction.Goods)
        goods.deliver(winner, auction.Seller, top_bid(auction))
        if is_trial then
            seated.end_trial()
        end
    end,
}

timer {
    name = "end",
    clause = "3",
    help = "An auction ends",
    run = function(auction)
        local refusal, price = attempt("auctions.sell", auction).refusal, goods.wording(top_bid(auction))
        if refusal then
            call_off(auction, refusal)
        else
            finish(
                auction,
                `{auction["Top Bidder"]} buys {auction["For Sale"]} from {auction.Seller} for {price}.`
            )
        end
    end,
}

standing {
    name = "sellers and bidders who leave",
    watches = { "player" },
    run = function()
        for _, auction in members("open auction") do
            local bidder = auction["Top Bidder"]
            if not is(auction.Seller, "player") then
                call_off(auction, `{auction.Seller} has left`)
            elseif bidder and not is(bidder, "player") then
                drop_bid(auction)
                announce(
                    `{auction} has no bid`,
                    `{bidder} has left, so bids in {auction} start again at {auction["Least Bid"]}.`
                )
            end
        end
    end,
}
