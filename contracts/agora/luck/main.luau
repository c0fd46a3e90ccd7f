--!strict
contract {
    title = "Luck",
    interface = 1,
    summary = "The Grand Poobah's weekly lotto, whose Tickets and Cards raise and wreck a player's votes.",
    rule = "Luck",
    needs = { "players", "offices", "rules", "notes" },
}

setting {
    name = "First Class Luck",
    figure = "at first {} for",
    default = 1,
    min = 0,
    secured = 2,
    help = "The default Luck of a first-class player.",
}
setting {
    name = "Second Class Luck",
    figure = "and {} for any other",
    default = 0,
    min = 0,
    secured = 2,
    help = "The default Luck of any other player.",
}
setting {
    name = "Voting Limit Cap",
    type = "number",
    min = 0,
    help = "The highest voting limit; nothing for no cap.",
}
setting {
    name = "Weekly Gifts",
    default = 1,
    min = 0,
    help = "How many Tickets each player can award in a week.",
}

switch {
    name = "Luck",
    of = "player",
    type = "number",
    min = 0,
    secured = 2,
    help = "A player's voting limit on ordinary decisions.",
    default = function(player: Holder)
        return this()[if player.Class == "First" then "First Class Luck" else "Second Class Luck"]
    end,
}

asset {
    name = "Lotto Ticket",
    called = { "Ticket" },
    kinds = "rule",
    format = "Lotto Ticket {}",
    owners = { "player" },
}
asset {
    name = "Draft Card",
    called = { "Card" },
    kinds = "rule",
    format = "Draft Card {}",
    owners = { "player" },
    fixed = true,
    indestructible = true,
}

on {
    name = "office",
    event = "install",
    run = function()
        call("offices.establish", "Grand Poobah")
    end,
}

on {
    name = "votes",
    event = "voting limits",
    run = function(): LimitSource?
        return { contract = this(), switch = "Luck", cap = "Voting Limit Cap" }
    end,
}

local TICKET = "[weekly] [free] [Lotto] Ticket"
local WEEKLY = "((my|a) (weekly|free)|this week's)"
local NUMBERED = "[numbered|[with|of|bearing] [the] number|for] <rule: rule>"

local function award(giver: Holder, to: Holder, ticket: string?)
    check(to ~= giver, "the weekly Lotto Ticket goes to another player; name one")
    allow(giver, "award a Lotto Ticket", { times = this()["Weekly Gifts"], per = "week" })
    grant(to, ticket or hold('it gives no number; write "a Lotto Ticket numbered 101"'))
end

action {
    name = "award a Lotto Ticket",
    clause = "4",
    help = "Once a week, award another player a new Lotto Ticket with the number of any rule.",
    example = "I award Bo a Lotto Ticket numbered 101.",
    says = {
        "@create Lotto Ticket|Draft Card",
        `((award|grant) <to: person> [a|my]|give <to: person> {WEEKLY}) {TICKET} {NUMBERED}`,
        `((award|grant) [a|my]|give {WEEKLY}) {TICKET} ({NUMBERED} to <to: person>|to <to: person> {NUMBERED})`,
    },
    act = function(giver, said)
        check(is(giver, "player"), `{giver} is not a player of {nomics()[1]}`)
        local numbered = said.rule and string.gsub(said.rule.name, "^Rule", "Lotto Ticket")
        local lots: { Lot } = said.what or { { family = "Lotto Ticket", asset = numbered, count = 1 } }
        local lot = lots[1]
        check(lot.family == "Lotto Ticket", "a Draft Card is made only by spending a major chord or scale")
        check(#lots == 1 and lot.count == 1, "the weekly award is of one Lotto Ticket")
        award(giver, said.to or lot.owner or giver, lot.asset)
    end,
}

action {
    name = "give a Lotto Ticket",
    clause = "4",
    help = "Give away a Lotto Ticket that you have. If you have none with that number, it is the weekly award.",
    example = "I give Bo Lotto Ticket 101.",
    says = {
        `give <to: person> [a] [Lotto] Ticket [#] {NUMBERED}`,
        `give [a] [Lotto] Ticket ({NUMBERED} to <to: person>|to <to: person> {NUMBERED})`,
    },
    by = "player",
    act = function(giver, said)
        local to, ticket =
            said.to :: Holder, (string.gsub((said.rule :: Holder).name, "^Rule", "Lotto Ticket"))
        if count(giver, ticket) == 0 then
            award(giver, to, ticket)
            say(`{giver} had no {ticket}, so this is the weekly award.`)
        else
            check(to ~= giver, `{giver} cannot transfer assets to emself; name another recipient`)
            transfer(giver, to, ticket, 1)
        end
    end,
}

require("./music")
require("./draw")
