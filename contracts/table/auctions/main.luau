--!strict
contract {
    title = "Auctions",
    interface = 1,
    summary = "Sales to the highest bidder.",
}

local goods = require("lib/goods")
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
local TIME = "[for (a|<length: number>) <unit: auction unit>]"

local function currency(written: string): string
    local asset = meaning(written).asset or hold(`no asset is called "{written}"`)
    return goods.named({
        { family = asset.family, asset = if asset.has_kinds then nil else asset.name, count = 1 },
    })[1].asset
end

local function top_bid(auction: Holder): goods.Goods
    return if auction["Top Bid"] then { { asset = auction["Bids In"], count = auction["Top Bid"] } } else {}
end

action {
    name = "auction",
    clause = "1",
    help = "Put assets up for auction. They are held until it ends.",
    example = "I auction 3 Longbows for 2 days, with bids in Gold.",
    says = {
        `(auction [off]|start an auction (of|for)) <lot: assets> {TIME} with bids in <currency: name> {TIME} [[and] (starting at|from) <least: number>]`,
    },
    by = "player",
    tags = { "trade" },
    act = function(seller, said)
        local seconds = if said.unit
            then (said.length or 1) * SECONDS[said.unit]
            else this()["Auction Days"] * DAY
        check(seconds >= HOUR and seconds <= LONGEST, "an auction lasts from an hour to 30 days")
        allow(seller, "start an auction", { times = 10, per = "day" })
        local lot, auction =
            goods.owned(seller, said.lot), create("auction", `Auction {next_number("auction")}`)
        goods.take(seller, lot)
        enrol(auction, "open auction")
        auction.Seller, auction.Goods, auction["For Sale"] = seller, lot, goods.wording(lot)
        auction["Bids In"], auction["Least Bid"], auction.Ends =
            currency(said.currency), said.least, now() + seconds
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
    says = { "bid (<amount: number>|<paid: assets>) [(on|in|for) <auction: auction>]" },
    by = "player",
    tags = { "trade" },
    act = function(bidder, said)
        local auction = said.auction or thread.meant("auction", members("open auction"), "no auction is open")
        local asset, lot = auction["Bids In"], said.paid and said.paid[1]
        check(is(auction, "open auction"), `{auction} has ended`)
        check(bidder ~= auction.Seller, "a seller cannot bid")
        check(not lot or #said.paid == 1 and lot.asset == asset, `bids in {auction} are in {asset}`)
        local amount = said.amount or lot.count or hold("it does not say how much")
        local least, beaten = (auction["Top Bid"] or auction["Least Bid"] - 1) + 1, auction["Top Bidder"]
        check(amount >= least, `the next bid is at least {least}`)
        if beaten then
            goods.give_back(beaten, top_bid(auction))
        end
        revoke(bidder, asset, amount)
        auction["Top Bid"], auction["Top Bidder"] = amount, bidder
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

offer {
    name = "sell",
    rules_only = true,
    run = function(auction: Holder)
        local winner = auction["Top Bidder"] or fail("nobody bid")
        goods.deliver(auction.Seller, winner, auction.Goods)
        goods.deliver(winner, auction.Seller, top_bid(auction))
    end,
}

timer {
    name = "end",
    clause = "3",
    help = "An auction ends",
    run = function(auction)
        local refusal, winner = attempt("auctions.sell", auction).refusal, auction["Top Bidder"]
        expel(auction, "open auction")
        if refusal then
            goods.give_back(auction.Seller, auction.Goods)
            goods.give_back(winner or auction.Seller, top_bid(auction))
        end
        local news = if refusal
            then `{auction["For Sale"]} is not sold, since {refusal}. Everything goes back.`
            else `{winner} buys {auction["For Sale"]} from {auction.Seller} for {goods.wording(
                top_bid(auction)
            )}.`
        say(news)
        announce(`{auction} has ended`, news)
    end,
}
