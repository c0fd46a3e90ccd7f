--!strict
contract {
    title = "Polls",
    interface = 1,
    summary = "Polls and elections, by instant runoff.",
}

local lists = require("lib/lists")
local runoff = require("lib/runoff")
local thread = require("lib/thread")

setting {
    name = "Poll Days",
    default = 7,
    min = 1,
    max = 30,
    help = "The longest that a poll or an election stays open.",
}

class { name = "poll", called = { "poll", "election" } }
class { name = "open poll" }

switch {
    name = "Options",
    of = "poll",
    type = "list of text",
    help = "An election has none: any player can be ranked.",
}
switch { name = "Elects", of = "poll", type = "text" }
switch { name = "Winner", of = "poll", type = "text" }
switch { name = "Ends", of = "poll", type = "time" }
-- The holder and the switch that an election fills.
switch { name = "Seat", of = "poll", internal = true }
switch { name = "Rankings", of = "poll", internal = true, keyed = true }

local MOST_OPTIONS, LONGEST_OPTION = 20, 80

local function active(): { Holder }
    local found = {}
    for _, player in members("player") do
        table.insert(found, if player.Activity ~= "Inactive" then player else nil)
    end
    return found
end

local function open(player: Holder): Holder
    allow(player, "start a poll or an election", { times = 5, per = "day" })
    local poll = create("poll", `Poll {next_number("poll")}`)
    enrol(poll, "open poll")
    poll.Ends = now() + this()["Poll Days"] * DAY
    schedule("count", poll.Ends, poll)
    mention(poll)
    say(`{poll} is open until {date(poll.Ends)}, or until every active player has voted.`)
    return poll
end

action {
    name = "start a poll",
    clause = "1",
    help = "Ask the players to rank some options. It binds nobody.",
    example = "I start a poll: pizza, curry or soup.",
    says = { "(start|open|call|hold) a poll [on|between|with the options] <options: words>" },
    by = "player",
    act = function(player, said)
        local options, seen = lists.items(said.options), {}
        check(
            #options >= 2 and #options <= MOST_OPTIONS,
            `list from 2 to {MOST_OPTIONS} options, with commas between them`
        )
        for _, option in options do
            check(#option <= LONGEST_OPTION, `an option has at most {LONGEST_OPTION} characters`)
            check(not seen[option:lower()], `it lists {option} twice`)
            seen[option:lower()] = true
        end
        open(player).Options = options
        say(`Players can reply "I vote [{options[2]}, {options[1]}]."`)
    end,
}

-- An office, or a contract's own switch that names a player.
local function seat_called(written: string): { name: string, holder: string, switch: string }
    local office = meaning("office").class and find(written, "office")
    if office then
        return { name = office.name, holder = office.name, switch = "Holder" }
    end
    for _, switch in meaning(written).switches do
        if
            switch.names_person
            and not switch.of
            and not switch.setting
            and switch.authority
            and is(switch.contract, "contract")
        then
            return { name = switch.name, holder = switch.contract, switch = switch.name }
        end
    end
    return hold(`no office is called "{written}"`)
end

action {
    name = "start an election",
    clause = "2",
    help = "Have an office filled by vote.",
    example = "I start an election for Wizard.",
    says = { "(start|open|call|hold|initiate) an election for [the (office|post) of] <office: name>" },
    by = "player",
    act = function(player, said)
        local seat = seat_called(said.office)
        for _, other in members("open poll") do
            check(other.Elects ~= seat.name, `{other} is already electing the {seat.name}`)
        end
        local poll = open(player)
        poll.Elects, poll.Seat = seat.name, seat
        say(`Players can rank any players, as in "I vote [{player}]."`)
    end,
}

local function option_called(poll: Holder, written: string): string?
    if poll.Elects then
        local player = find(written, "player")
        return player and player.name
    end
    for _, option in poll.Options do
        if option:lower() == written:lower() then
            return option
        end
    end
    return nil
end

-- What a sentence ranks: a list, or the one name after "I vote for".
local function ranked(said: Said): { string }
    local option: string = said.option or ""
    return if option:match("^%[")
        then lists.items(option)
        elseif option == "FOR" or said.choice then { said.choice or said.matter }
        else {}
end

local function polls_for(ranking: { string }): { Holder }
    local found = {}
    for _, poll in members("open poll") do
        table.insert(found, if ranking[1] and option_called(poll, ranking[1]) then poll else nil)
    end
    return found
end

offer {
    name = "is_ballot",
    run = function(said: Said): boolean
        -- "I vote yes" is about a proposal, unless it answers the poll.
        local is_word = said.choice
            and table.find({ "yes", "no", "aye", "nay", "present" }, said.choice:lower())
        return string.match(said.option or "", "^%[") ~= nil
            or #polls_for(ranked(said)) > 0 and (not is_word or #thread.about("poll") > 0)
    end,
}

action {
    name = "vote in a poll",
    clause = "3",
    help = "Rank the options, or the players, best first. A later ballot takes the place of yours.",
    example = "I vote [Bo, Cy].",
    says = { "@vote", "vote <choice: name> [(in|on) <poll: poll>]" },
    by = "player",
    applies = {
        "call",
        "polls.is_ballot",
        { option = "$option", matter = "$matter", choice = "$choice", nomic = "$nomic" },
    },
    act = function(voter, said)
        local written, ranking = ranked(said), {}
        local likely = polls_for(written)
        local matter = string.match(said.option or "", "^%[") and said.matter
        if matter then
            likely = {}
            for _, poll in members("open poll") do
                table.insert(
                    likely,
                    if find(matter, "poll") == poll
                            or poll.Elects and #search(matter, poll.Elects, true).spans > 0
                        then poll
                        else nil
                )
            end
        end
        local none = if #members("open poll") == 0
            then "no poll is open"
            else `no open poll has the option {written[1] or ""}`
        local poll = said.poll
            or if matter
                then thread.only(likely) or hold(`no open poll is "{matter}"`)
                else thread.meant("poll", likely, none)
        check(is(poll, "open poll"), `{poll} has closed`)
        for _, name in written do
            local option = option_called(poll, name) or hold(`"{name}" is not one of the options of {poll}`)
            check(not table.find(ranking, option), `it ranks {option} twice`)
            table.insert(ranking, option)
        end
        set_entry(poll, "Rankings", voter, ranking)
        mention(poll)
        say(`{voter} ranks {table.concat(ranking, ", ")} in {poll}.`)
        for _, player in active() do
            if not entry(poll, "Rankings", player) then
                return
            end
        end
        schedule("count", now(), poll)
    end,
}

offer {
    name = "seat",
    rules_only = true,
    run = function(poll: Holder, winner: Holder)
        poll.Seat.holder[poll.Seat.switch] = winner
    end,
}

timer {
    name = "count",
    clause = "3",
    reminds = "player",
    help = "A poll closes",
    run = function(poll)
        local ballots, players = {}, active()
        for _, ballot in entries(poll, "Rankings") do
            table.insert(ballots, if is(ballot.key, "player") then { ranking = ballot.value } else nil)
        end
        local winner, rounds = runoff.winner(
            if poll.Elects then players :: any else poll.Options,
            ballots,
            function(tied)
                return draw("tie", tied).result
            end
        )
        local refusal = if not winner
            then "no ballot counts"
            elseif not poll.Elects then nil
            elseif 2 * #ballots <= #players then "no more than half of the active players voted"
            else attempt("polls.seat", poll, winner).refusal
        expel(poll, "open poll")
        poll.Winner = if refusal then nil else winner
        local news = if refusal
            then `{poll} has no result, since {refusal}`
            elseif poll.Elects then `{winner} is elected {poll.Elects}`
            else `{winner} wins {poll}`
        say(`{news}.`)
        announce(
            news,
            `{news}.{if #rounds > 0
                then ` First choices, round by round: {table.concat(rounds, "; ")}.`
                else ""}`
        )
    end,
}
