--!strict
local limits = require("./limits")
local matters = require("lib/proposal-names")
local tally = require("./tally")

local OPTIONS = { "FOR", "AGAINST", "PRESENT", "ENDORSE", "DENOUNCE" }
-- Like ballots in a row are kept as one, and this bounds the rest.
local MOST_RUNS = 20
local NONE_OPEN = "no proposal is in its voting period"

local function check_open(proposal: Holder)
    check(
        proposal.Status ~= "Pool",
        `{proposal} is still in the Pool; voting opens on {date(start_of("week") + WEEK)}`
    )
    check(
        is(proposal, "open decision"),
        `{proposal} is not in its voting period; its Status is {proposal.Status}`
    )
end

-- Gives eir voting limit.
local function check_eligible(proposal: Holder, person: Holder): number
    check_open(proposal)
    check(tally.voter(proposal, person), `{person} was not an active player when voting on {proposal} opened`)
    local limit = tally.limit(proposal, person)
    check(limit, `{proposal} is democratic, and {person} was not first-class when voting opened`)
    return limit :: number
end

local function ballots_of(proposal: Holder, voter: Holder): number
    local total = 0
    for _, ballot in entry(proposal, "Ballots", voter) or {} do
        total += ballot.count
    end
    return total
end

local function open_where(holds: (Holder) -> any): { Holder }
    local found = {}
    for _, proposal in members("open decision") do
        if holds(proposal) then
            table.insert(found, proposal)
        end
    end
    return found
end

local function casts_all(): boolean
    local mail = message()
    return (mail and mail.sentence or ""):lower():find("all my votes") ~= nil
end

local function cast(proposal: Holder, voter: Holder, said: Said)
    local limit = check_eligible(proposal, voter)
    local times, earlier = said.count or 1, ballots_of(proposal, voter)
    if not said.count and limit - earlier > 1 and casts_all() then
        hold(`e has {limit - earlier} ballots left on {proposal}; give the number, as in "{said.option} x2"`)
    end
    local ballots = entry(proposal, "Ballots", voter) or {}
    local last = ballots[#ballots]
    if last and last.option == said.option and last.target == said.voter then
        last.count += times
    else
        check(
            #ballots < MOST_RUNS,
            `{voter} has changed option {MOST_RUNS} times on {proposal}; retract, and vote anew`
        )
        table.insert(ballots, { option = said.option, count = times, target = said.voter })
    end
    set_entry(proposal, "Ballots", voter, ballots)
    mention(proposal)
    local choice = if said.voter then `to {said.option:lower()} {said.voter}` else said.option
    local count_so_far = if earlier + times > limit
        then `Eir limit is {limit}, so ballots beyond that are ignored.`
        else `E has cast {earlier + times} of eir {limit}.`
    say(`{voter} voted {choice}{if times > 1 then ` x{times}` else ""} on {proposal}. {count_so_far}`)
    if earlier >= limit and earlier > 0 then
        say("To change a vote, retract it first.")
    end
    if not entry(proposal, "Voted", voter) then
        set_entry(proposal, "Voted", voter, true)
        emit("first vote", { voter = voter, proposal = proposal })
    end
end

action {
    name = "vote",
    rule = "Voting",
    clause = "3",
    help = "Cast ballots FOR, AGAINST or PRESENT, or endorse or denounce a voter.",
    example = "I vote FOR x3 on Proposal 1.",
    says = { "@vote" },
    act = function(voter, said)
        check(
            table.find(OPTIONS, said.option :: string),
            `the options are FOR, AGAINST and PRESENT, not {said.option}`
        )
        check((said.count or 1) >= 1 and (said.count or 1) <= 1e6, "a vote is from one to a million ballots")
        check(said.voter ~= voter, "a ballot cannot turn on its own voter's vote")
        local numbered = said.matter and find(said.matter, "proposal")
        if numbered then
            cast(numbered, voter, said)
            return
        end
        local likely = open_where(function(proposal)
            return tally.limit(proposal, voter)
        end)
        local none = if #members("open decision") == 0
            then NONE_OPEN
            else `{voter} is not an eligible voter on anything`
        for _, proposal in matters.meant(said.matter, likely, none) do
            cast(proposal, voter, said)
        end
    end,
}

action {
    name = "retract",
    clause = "3",
    help = "Take back all your ballots on a proposal.",
    example = "I retract my votes on Proposal 1.",
    says = { "@retract" },
    act = function(voter, said)
        local voted = open_where(function(proposal)
            return ballots_of(proposal, voter) > 0
        end)
        for _, proposal in matters.meant(said.matter, voted, `{voter} has no ballot to retract`) do
            check_open(proposal)
            check(ballots_of(proposal, voter) > 0, `{voter} has cast no ballot on {proposal}`)
            set_entry(proposal, "Ballots", voter, nil)
            mention(proposal)
            say(`{voter} retracted eir ballots on {proposal}.`)
        end
    end,
}

local RAISE = "(increase|raise|increment|boost)"
local LIMIT = "(voting limit|vote limit|limit|vlop|votes)"
local ON = "[(on|for) [the decision (on|to adopt|on whether to adopt)] <proposal: proposal>]"
local BY = "[by <amount: number>]"
local VOTES = "[a|an|another|<amount: number>] [extra|additional|more] (vote|votes|ballot|ballots)"

action {
    name = "buy a vote",
    clause = "4",
    help = "Spend Notes to raise a voting limit on an ordinary proposal.",
    example = "I spend C and D to increase my voting limit on Proposal 1 by 1.",
    says = {
        `{RAISE} (my [own]|<voter: person>'s) {LIMIT} {BY} {ON} {BY}`,
        `{RAISE} the {LIMIT} of <voter: person> {BY} {ON} {BY}`,
        `(buy|purchase|gain) {VOTES} [for <voter: person>] {ON} [for <voter: person>]`,
        `(buy|give|grant) <voter: person> {VOTES} {ON}`,
        `add <amount: number> to (my [own]|<voter: person>'s) {LIMIT} {ON}`,
    },
    by = "player",
    payment = "required",
    act = function(buyer, said)
        local voter, amount = said.voter or buyer, said.amount or 1
        local ordinary = open_where(function(proposal)
            return proposal.Class == "Ordinary"
        end)
        local proposal = said.proposal
            or matters.meant(nil, ordinary, "no ordinary proposal is in its voting period")[1]
        local limit = check_eligible(proposal, voter)
        check(proposal.Class == "Ordinary", `{proposal} is democratic, so each voter has one vote`)
        check(amount >= 1, "a voting limit is raised by at least 1")
        check(limit + amount <= limits.cap(), `no voting limit can be over {limits.cap()}`)
        local price = this()[if voter == buyer then "Own Vote Price" else "Gift Vote Price"]
        pay(buyer, said.payment, { Note = price * amount })
        set_entry(proposal, "Bought", voter, (entry(proposal, "Bought", voter) or 0) + amount)
        mention(proposal)
        say(`{voter}'s voting limit on {proposal} is now {limit + amount}.`)
    end,
}

local DECISION = "[[the] decision (on|to adopt|on whether to adopt)] <proposal: each proposal>"

action {
    name = "make democratic",
    clause = "4",
    help = "Give every first-class voter one vote on a proposal.",
    example = "I intend, with 2 support, to make Proposal 1 democratic.",
    says = {
        `(make|declare) {DECISION} [a] democratic [decision|proposal]`,
        `(change|convert|flip|switch) {DECISION} [from ordinary] (to|into) [be] [a] democratic [decision]`,
        `(democratise|democratize) {DECISION}`,
    },
    by = "player",
    dependent = function(): { Way }?
        return { { method = "support", n = this()["Democracy Support"] } }
    end,
    act = function(_, said)
        check_open(said.proposal)
        check(said.proposal.Class == "Ordinary", `{said.proposal} is already democratic`)
        said.proposal.Class = "Democratic"
    end,
}

return {}
