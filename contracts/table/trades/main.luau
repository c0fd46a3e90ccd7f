--!strict
contract {
    title = "Trades",
    interface = 1,
    summary = "Swaps in which both sides move, or neither does.",
}

local goods = require("lib/goods")
local thread = require("lib/thread")

setting { name = "Offer Days", default = 7, min = 1, max = 365, help = "How long an offer stands." }

class { name = "offer" }
class { name = "open offer" }

switch { name = "From", of = "offer", type = "person" }
switch { name = "To", of = "offer", type = "person", help = "With nobody, any player can accept it." }
switch { name = "Terms", of = "offer", type = "text" }
switch {
    name = "Fate",
    of = "offer",
    values = { "Open", "Accepted", "Declined", "Withdrawn", "Lapsed" },
    default = "Open",
}
switch { name = "Sides", of = "offer", internal = true }

words { name = "any taker", values = { "anyone" }, aliases = { anybody = "anyone", ["any player"] = "anyone" } }

local FOR = "(for|in exchange for|in return for)"
local TO = "(<to: person>|<anyone: any taker>)"

action {
    name = "offer",
    clause = "1",
    help = "Offer a swap to one player, or to anyone. Nothing moves until it is accepted.",
    example = "I offer Bo 2 Gold for 1 Longbow.",
    says = {
        `offer [to (trade|give)] {TO} <given: assets> {FOR} <wanted: assets>`,
        `offer [to (trade|swap|give)] <given: assets> [(to|with) {TO}] {FOR} <wanted: assets>`,
    },
    by = "player",
    tags = { "trade" },
    act = function(player, said)
        local to = said.to or said.wanted[1].owner
        check(to ~= player, "nobody can trade with emself")
        allow(player, "make an offer", { times = 20, per = "day" })
        local given, wanted = goods.owned(player, said.given), goods.named(said.wanted)
        local made = create("offer", `Offer {next_number("offer")}`)
        enrol(made, "open offer")
        made.From, made.To, made.Sides = player, to, { given = given, wanted = wanted }
        made.Terms = `{goods.wording(given)} for {goods.wording(wanted)}`
        schedule("lapse", now() + this()["Offer Days"] * DAY, made)
        mention(made)
        say(`{made} stands for {this()["Offer Days"]} days. {to or "Any player"} can reply "I accept."`)
    end,
}

local function close(made: Holder, fate: string)
    made.Fate = fate
    expel(made, "open offer")
    cancel("lapse", made)
end

local function meant(said: Said, is_likely: (Holder) -> boolean, none: string): Holder
    local likely = {}
    for _, made in members("open offer") do
        table.insert(likely, if is_likely(made) and (said.from or made.From) == made.From then made else nil)
    end
    check(not said.from or #likely > 0, none)
    local made = said.offer or if said.from then thread.only(likely) else thread.meant("offer", likely, none)
    check(made.Fate == "Open", `{made} is {string.lower(made.Fate)}`)
    return made
end

local OFFER = "[<offer: offer>|(the|this|that|your) (offer|trade)|<from: person>'s (offer|trade)]"

action {
    name = "accept",
    clause = "2",
    help = "Take an offer that is made to you.",
    example = "I accept.",
    says = { `accept {OFFER}` },
    by = "player",
    tags = { "trade" },
    act = function(player, said)
        local made = meant(said, function(made)
            return (made.To or player) == player and made.From ~= player
        end, `no offer is open to {player}`)
        local from, sides = made.From, made.Sides
        check(
            (made.To or player) == player and from ~= player,
            `{made} is made to {made.To or "the other players"}`
        )
        if not made.To and not (said.offer or said.from or thread.about("offer")[1]) then
            hold(`it may not be about {made}; name the offer`)
        end
        goods.take(from, sides.given)
        goods.take(player, sides.wanted)
        goods.deliver(from, player, sides.given)
        goods.deliver(player, from, sides.wanted)
        close(made, "Accepted")
        tell(from, `{player} accepts {made}`, `You have traded {made.Terms} with {player}.`)
    end,
}

action {
    name = "decline",
    clause = "2",
    help = "Turn down an offer that is made to you.",
    example = "I decline the offer.",
    says = { `decline {OFFER}`, `(reject|refuse) ({OFFER:sub(2, -2)})` },
    by = "player",
    act = function(player, said)
        local made = meant(said, function(made)
            return made.To == player
        end, `no offer is open to {player}`)
        check(made.To == player, `{made} is not made to {player}`)
        close(made, "Declined")
    end,
}

action {
    name = "withdraw an offer",
    clause = "2",
    help = "Take back your offer.",
    example = "I withdraw my offer.",
    says = { "(withdraw|retract|cancel|rescind) ((my|the|this|that) (offer|trade)|<offer: offer>)" },
    act = function(player, said)
        local made = meant(said, function(made)
            return made.From == player
        end, `{player} has no open offer`)
        check(made.From == player, `{made} is {made.From}'s`)
        close(made, "Withdrawn")
    end,
}

timer {
    name = "lapse",
    clause = "1",
    help = "An offer lapses",
    run = function(made)
        close(made, "Lapsed")
    end,
}
