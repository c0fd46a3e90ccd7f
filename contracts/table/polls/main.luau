--!strict
contract {
    title = "Polls",
    interface = 1,
    summary = "Polls and elections, by instant runoff.",
}

local lists = require("lib/lists")
local runoff = require("lib/runoff")
local seated = require("lib/seated")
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
switch { name = "Topic", of = "poll", type = "text" }
switch { name = "Elects", of = "poll", type = "text" }
switch { name = "Winner", of = "poll", type = "text" }
switch { name = "Ends", of = "poll", type = "time" }
-- The holder and the switch that an election fills.
switch { name = "Seat", of = "poll", internal = true }
switch { name = "Rankings", of = "poll", internal = true, keyed = true }

local MOST_OPTIONS, LONGEST_OPTION, LONGEST_TOPIC = 20, 80, 300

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
    says = { "(start|open|call|hold) a poll [on|about|between|with the options] <options: words>" },
    act = function(player, said)
        seated.check_player(player)
        lists.doubt_more_sentences(said.options)
        local topic, options = lists.headed(said.options)
        local seen = {}
        check(#(topic or "") <= LONGEST_TOPIC, `a question has at most {LONGEST_TOPIC} characters`)
        if #options < 2 then
            hold("it does not list the options, as in: I start a poll: tea or coffee")
        end
        check(#options <= MOST_OPTIONS, `a poll has at most {MOST_OPTIONS} options`)
        for _, option in options do
            check(#option <= LONGEST_OPTION, `an option has at most {LONGEST_OPTION} characters`)
            check(not seen[option:lower()], `it lists {option} twice`)
            seen[option:lower()] = true
        end
        local poll = open(player)
        poll.Topic, poll.Options = topic, options
        say(
            `Its options are {table.concat(options, "; ")}. Players can reply "I vote [{options[2]}, {options[1]}]."`
        )
    end,
}

-- An office, or a contract's own switch that names a player.
local function seat_called(written: string): { name: string, holder: string, switch: string }
    local office = meaning("office").class and find(written, "office")
    if office then
        return { name = office.name, holder = office.name, switch = "Holder" }
    end
    for _, switch: any in meaning(written).switches :: { any } do
        if
            switch.names_person
            and not switch.of
            and not switch.setting
            and switch.authority
            and is(switch.contract :: any, "contract")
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
    says = {
        "(start|open|call|hold|initiate) an election for [the (office|post) of] <office: name>",
        "(start|open|call|hold|initiate) a <office: name> election",
    },
    act = function(player, said)
        seated.check_player(player)
        local seat = seat_called(said.office)
        for _, other in members("open poll") do
            check(other.Elects ~= seat.name, `{other} is already electing the {seat.name}`)
        end
        local poll = open(player)
        poll.Elects, poll.Seat = seat.name, seat
        say(`Players can rank any players, as in "I vote [{player}]."`)
    end,
}

local function option_called(poll: Holder, written: string, voter: Holder): string?
    if poll.Elects then
        local player = if table.find({ "me", "myself" }, written:lower())
            then voter
            else find(written, "player")
        return player and player.name
    end
    for _, option: string in poll.Options do
        if option:lower() == written:lower() then
            return option
        end
    end
    return nil
end

-- The open polls that words such as "Poll 2", "the Wizard election" or "the poll" can mean.
local function polls_called(written: string): { Holder }
    local numbered = find(written, "poll")
    if numbered then
        return { numbered }
    end
    local name = ` {written:lower()} `
    for _, word in { "the", "this", "for", "on", "poll", "election" } do
        name = name:gsub(` {word} `, " ")
    end
    local found, kind = {}, written:lower():match("election") or written:lower():match("poll")
    for _, poll in members("open poll") do
        local is_named = name == ` {(poll.Elects or poll.Topic or "?"):lower()} `
        if is_named or name == " " and (kind == "poll" or kind and poll.Elects) then
            table.insert(found, poll)
        end
    end
    return found
end

-- A proposal takes these too.
local ANSWERS = { "yes", "no", "present" }

type Vote = { list: string, polls: { Holder }, is_named: boolean }

-- What a sentence ranks, and the polls that it may be meant for.
local function vote_in(said: Said, voter: Holder): Vote
    local option: string, where: string? = said.option or "", said.matter
    local answer = if option == "FOR" then "yes" elseif option == "AGAINST" then "no" else option
    local list: string = said.ranking or answer
    -- In "I vote for Cy", the shared form takes Cy for the matter.
    if option == "FOR" and where and #polls_called(where) == 0 then
        list, where = where, nil
    end
    for _, word in if where then {} else { "in", "on", "as", "for" } do
        local before, after = list:match(`^(.-) {word} (.+)$`)
        if before and after and #polls_called(after) > 0 then
            list, where = before, after
            break
        end
    end
    if where then
        return { list = list, polls = polls_called(where), is_named = true }
    end
    local found, first = {}, lists.items(list)[1]
    for _, poll in members("open poll") do
        if option_called(poll, list, voter) or first and option_called(poll, first, voter) then
            table.insert(found, poll)
        end
    end
    return { list = list, polls = found, is_named = false }
end

local function close_if_complete(poll: Holder)
    for _, player in seated.active() do
        if not entry(poll, "Rankings", player) then
            return
        end
    end
    schedule("count", now(), poll)
end

local function is_proposal_open(): boolean
    for _, class in { "open proposal", "open decision" } do
        if meaning(class).class and #members(class) > 0 then
            return true
        end
    end
    return false
end

offer {
    name = "is_ballot",
    run = function(said: Said, voter: Holder): boolean
        local option: string = said.option or ""
        local is_ranking = option:match("^%[") ~= nil
        if is_ranking or #members("open poll") == 0 then
            return is_ranking
        end
        local vote = vote_in(said, voter)
        local answers_proposal = not said.matter and #thread.about("proposal") > 0
        return #vote.polls > 0 and not answers_proposal and not find(vote.list, "proposal")
    end,
}

local function cast(voter: Holder, said: Said)
    seated.check_player(voter)
    local vote, ranking, about = vote_in(said, voter), {}, thread.about("poll")
    if #vote.polls + #members("open poll") == 0 then
        check(not vote.list:match("^%["), "no poll is open")
        hold("no poll is open, and it does not clearly give an option and a proposal")
    end
    local answered = if #about == 1 and not vote.is_named then about[1] else nil
    local poll: Holder = if answered and (#vote.polls == 0 or table.find(vote.polls, answered))
        then answered
        else thread.only(vote.polls) or hold(
            "it fits no open poll; check its options, or give the poll's number"
        )
    local is_answer = table.find(ANSWERS, vote.list:lower())
    if is_answer and not vote.is_named and poll ~= answered and is_proposal_open() then
        hold(`it could be about {poll} or a proposal; give the number`)
    end
    check(is(poll, "open poll"), `{poll} has closed`)
    local is_one = option_called(poll, vote.list, voter)
    if not is_one and vote.list:find(" or ") then
        hold("it does not say which comes first; rank them in brackets")
    end
    for _, name in if is_one then { vote.list } else lists.items(vote.list) do
        local option = option_called(poll, name, voter)
            or hold(`"{name}" is not one of the options of {poll}`)
        check(not table.find(ranking, option), `it ranks {option} twice`)
        table.insert(ranking, option)
    end
    set_entry(poll, "Rankings", voter, ranking)
    mention(poll)
    say(`{voter} ranks {table.concat(ranking, ", ")} in {poll}.`)
    close_if_complete(poll)
end

-- No pattern may start with "vote": it would take the place of a sentence's several ballots on proposals.
action {
    name = "vote in a poll",
    clause = "3",
    help = "Rank the options, or the players, best first. A later ballot takes the place of yours.",
    example = "I vote [Bo, Cy].",
    says = { "@vote" },
    applies = {
        "call",
        "polls.is_ballot",
        { option = "$option", matter = "$matter", nomic = "$nomic" },
        "$actor",
    },
    act = cast,
}

action { name = "rank", clause = "3", unlisted = true, says = { "rank <ranking: words>" }, act = cast }

standing {
    name = "who is waited for",
    watches = { "player", "Activity" },
    run = function()
        for _, poll in members("open poll") do
            close_if_complete(poll)
        end
    end,
}

offer {
    name = "seat",
    rules_only = true,
    run = function(poll: Holder, winner: Holder, is_trial: boolean?)
        poll.Seat.holder[poll.Seat.switch] = winner
        if is_trial then
            seated.end_trial()
        end
    end,
}

-- Those who are ranked, and could take the office. A ballot passes over the rest.
local function candidates(poll: Holder, ballots: { runoff.Ballot }, players: { Holder }): { string }
    local is_ranked, found = {}, {}
    for _, ballot in ballots do
        for _, name in ballot.ranking do
            is_ranked[name] = true
        end
    end
    for _, player in players do
        if is_ranked[player.name] and not seated.refusal("polls.seat", poll, player, true) then
            table.insert(found, player.name)
        end
    end
    return found
end

timer {
    name = "count",
    clause = "3",
    reminds = "person",
    help = "A poll closes",
    run = function(poll)
        local ballots: { runoff.Ballot }, players = {}, seated.active()
        for _, ballot in entries(poll, "Rankings") do
            if is(ballot.key, "player") then
                table.insert(ballots, { ranking = ballot.value } :: runoff.Ballot)
            end
        end
        local options = if poll.Elects then candidates(poll, ballots, players) else poll.Options
        local winner, rounds = runoff.winner(options, ballots, function(tied)
            return draw("tie", tied).result
        end)
        local refusal = if #ballots == 0
            then "nobody voted"
            elseif not winner then `nobody who is ranked can be {poll.Elects}`
            elseif not poll.Elects then nil
            elseif 2 * #ballots < #players then "fewer than half of the active players voted"
            else attempt("polls.seat", poll, winner).refusal
        expel(poll, "open poll")
        poll.Winner = if refusal then nil else winner
        local news = if refusal
            then `{poll} has no result, since {refusal}`
            elseif poll.Elects then `{winner} is elected {poll.Elects}`
            else `{winner} wins {poll}`
        local count = if #rounds > 0
            then ` First choices, round by round: {table.concat(rounds, "; ")}.`
            else ""
        say(`{news}.`)
        announce(news, `{news}.{count}`)
    end,
}
