--!strict
contract {
    title = "Trades",
    interface = 1,
    summary = "Swaps in which both sides move, or neither does.",
}

local goods = require("lib/goods")
local seated = require("lib/seated")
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

local FOR = "(for|in exchange for|in return for) [eir|her|his|their|your]"
local TO = "(<to: person>|<anyone: any taker>)"

action {
    name = "offer",
    clause = "1",
    help = "Offer a swap to one player, or to anyone. Nothing moves until it is accepted.",
    example = "I offer Bo 2 Gold for 1 Longbow.",
    says = {
        `offer [to (trade|give|sell|pay)] {TO} <given: assets> {FOR} <wanted: assets>`,
        `offer [to (trade|swap|give|sell)] <given: assets> [(to|with) {TO}] {FOR} <wanted: assets>`,
        `offer [to (trade|swap)] <given: assets> {FOR} <wanted: assets> (to|with) {TO}`,
        `(offer|propose) a (trade|swap) [(to|with) {TO}] [:|of] <given: assets> {FOR} <wanted: assets>`,
        `offer to buy <wanted: assets> [from {TO}] for <given: assets>`,
    },
    tags = { "trade" },
    act = function(player, said)
        seated.check_player(player)
        local to = said.to or said.wanted[1].owner
        check(to ~= player, "nobody can trade with emself")
        check(not to or is(to, "player"), `{to} is not a player`)
        for _, lot: Lot in said.wanted do
            check((lot.owner or to) == to, `{to or "another player"} cannot trade {lot.owner}'s assets`)
        end
        allow(player, "make an offer", { times = 20, per = "day" })
        local given, wanted = goods.owned(player, said.given), goods.named(said.wanted)
        local made = create("offer", `Offer {next_number("offer")}`)
        enrol(made, "open offer")
        made.From, made.To, made.Sides = player, to, { given = given, wanted = wanted }
        made.Terms = `{goods.wording(given)} for {goods.wording(wanted)}`
        schedule("lapse", now() + this()["Offer Days"] * DAY, made)
        mention(made)
        if to then
            tell(
                to,
                `{player} makes you {made}`,
                `{player} offers you {made.Terms}. To take it, write "I accept {made}." to the list.`
            )
        end
        say(`{made} stands for {this()["Offer Days"]} days. {to or "Any player"} can reply "I accept."`)
    end,
}

local function close(made: Holder, fate: string)
    made.Fate = fate
    expel(made, "open offer")
    cancel("lapse", made)
end

local function meant(said: Said, concerns: (Holder) -> boolean, none: string): Holder
    local made: Holder = said.offer
        or thread.concerning("offer", "open offer", function(made: Holder): boolean
            return concerns(made) and (said.from or made.From) == made.From
        end, none)
    check(made.Fate == "Open", `{made} is {string.lower(made.Fate)}`)
    return made
end

local THE_OFFER =
    "(the|this|that|your) (offer|trade|deal) [from <from: person>]|<from: person>'s (offer|trade|deal)"
local OFFER = `<offer: offer>|{THE_OFFER}`

action {
    name = "accept",
    clause = "2",
    help = "Take an offer that is made to you.",
    example = "I accept.",
    says = { `accept [{OFFER}]`, `(take|agree to) ({THE_OFFER})` },
    tags = { "trade" },
    act = function(player, said)
        seated.check_player(player)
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
        goods.swap(from, sides.given, player, sides.wanted)
        close(made, "Accepted")
        tell(from, `{player} accepts {made}`, `You have traded {made.Terms} with {player}.`)
    end,
}

action {
    name = "decline",
    clause = "2",
    help = "Turn down an offer that is made to you.",
    example = "I decline the offer.",
    says = { `decline [{OFFER}]`, `(reject|refuse|turn down) ({OFFER})` },
    act = function(player, said)
        seated.check_player(player)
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
    says = {
        "(withdraw|retract|cancel|rescind) ((my|the|this|that) (offer|trade) [to <to: person>]|<offer: offer>)",
    },
    act = function(player, said)
        local made = meant(said, function(made)
            return made.From == player and (said.to or made.To) == made.To
        end, `{player} has no open offer`)
        check(made.From == player, `{made} is {made.From}'s`)
        close(made, "Withdrawn")
    end,
}

action {
    name = "withdraw every offer",
    clause = "2",
    unlisted = true,
    says = { "(withdraw|retract|cancel|rescind) all [of] my offers" },
    act = function(player)
        local has_any = false
        for _, made in members("open offer") do
            if made.From == player then
                has_any = true
                close(made, "Withdrawn")
            end
        end
        check(has_any, `{player} has no open offer`)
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

standing {
    name = "offers of those who leave",
    watches = { "player" },
    run = function()
        for _, made in members("open offer") do
            if not is(made.From, "player") or made.To and not is(made.To, "player") then
                close(made, "Lapsed")
            end
        end
    end,
}
