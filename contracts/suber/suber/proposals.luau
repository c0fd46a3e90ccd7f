--!strict
-- Clauses 4 and 5: proposing, and voting.

local closing = require("lib/closing")
local marks = require("lib/marks")
local matters = require("lib/proposal-names")
local rules = require("./rules")
local tally = require("./tally")
local thread = require("lib/thread")

class { name = "proposal", called = { "proposal", "prop", "p" } }
class { name = "open proposal" }

closing.setting(
    "Majority",
    "The votes FOR that adopt a proposal. With none, the officer decides a split vote."
)
closing.setting("Quorum", "If set, the voters without whom a proposal fails.")
setting { name = "Voting Days", type = "decimal", min = 0, help = "If set, a vote closes by then." }
setting { name = "Least Voting Days", type = "decimal", default = 0, min = 0, help = "No vote closes sooner." }
setting { name = "Unanimous Close", default = false, help = "A unanimous vote need not wait for that." }
setting { name = "Full Close", default = true, help = "A vote closes once every active player has voted." }
setting { name = "Early Close", default = false, help = "A vote closes once its outcome is certain." }
setting {
    name = "Reminder Days",
    default = 2,
    min = 1,
    help = "How often those who have not voted are reminded.",
}
setting { name = "Free Proposing", default = false, help = "Players can propose out of turn." }
setting { name = "Open Proposals", default = 10, min = 1, help = "The most that one player has open at once." }
setting { name = "Late Withdrawal", default = false, help = "An author can withdraw after others have voted." }
setting { name = "Vote Changes", default = 1000, min = 0, help = "How often a player can change a vote." }
setting {
    name = "Author's Vote",
    values = { "Free", "FOR", "None" },
    default = "Free",
    help = "FOR is cast for em as e proposes. With None e has no vote.",
}
setting {
    name = "Missing Vote",
    values = { "Abstention", "FOR", "AGAINST", "Ignored" },
    default = "Abstention",
    help = "What a player who has not voted counts as, when a vote closes. Ignored leaves em out of the count.",
}

switch { name = "Withdrawn In", type = "number", internal = true }

switch { name = "Title", of = "proposal", type = "text" }
switch { name = "Author", of = "proposal", type = "person" }
switch { name = "Text", of = "proposal", type = "text" }
switch {
    name = "Status",
    of = "proposal",
    values = { "Voting", "Closed", "Adopted", "Rejected", "Withdrawn" },
    default = "Voting",
    help = "The officer sets Closed to count the votes now, or Adopted or Rejected to decide it.",
}
switch { name = "Tally", of = "proposal", type = "text" }
switch { name = "Needs Unanimity", of = "proposal", default = false }
for _, name in { "Opened", "Turn", "Unanimous" } do
    switch { name = name, of = "proposal", internal = true }
end
for _, name in { "Ballots", "Changes" } do
    switch { name = name, of = "proposal", internal = true, keyed = true }
end

local OPTIONS = { "FOR", "AGAINST", "PRESENT" }

local function heading(proposal: Holder): string
    return if proposal.Title then `{proposal}, "{proposal.Title}",` else proposal.name
end

local function open_where(holds: (Holder) -> any): { Holder }
    local found = {}
    for _, proposal in members("open proposal") do
        if holds(proposal) then
            table.insert(found, proposal)
        end
    end
    return found
end

local function cast(proposal: Holder, voter: Holder, option: string?)
    local changes = entry(proposal, "Changes", voter)
    local is_change = changes ~= nil and entry(proposal, "Ballots", voter) ~= nil
    check(
        not is_change or changes < this()["Vote Changes"],
        `{voter} cannot change eir vote on {proposal} again`
    )
    set_entry(proposal, "Ballots", voter, option)
    set_entry(proposal, "Changes", voter, (changes or 0) + if is_change then 1 else 0)
    voter.Activity = "Active"
    mention(proposal)
    say(
        if option
            then `{voter} votes {option} on {proposal}.`
            else `{voter} takes back eir vote on {proposal}.`
    )
    if not changes then
        emit("first vote", { voter = voter, proposal = proposal })
    end
    schedule("count", now(), proposal)
end

-- As in "Rule 210 be repealed", which would otherwise be the text of a new rule.
local function sounds_like_a_change(text: string): boolean
    local opening = text:lower():match("^%s*([^.]*)") or ""
    for _, verb in { "repeal", "amend", "transmut" } do
        if opening:find(`^rule %d+ be {verb}`) or opening:find(`^we .*{verb}.* rule %d`) then
            return true
        end
    end
    return false
end

-- Players go on calling a rule by the number that it had.
local function with_new_number(reason: string): string
    local rule = find(reason:match("^(Rule %d+) is not a rule any more") or "", "former rule")
    local latest = rule
    while latest and latest.Successor do
        latest = find(latest.Successor :: any)
    end
    return if latest and is(latest, "rule") then `{rule} has become {latest}` else reason
end

-- A proposal that could never take effect fails when it is made.
local function try_out(proposal: Holder)
    proposal.Unanimous = true
    local trial = rehearse(proposal.Text, proposal)
    proposal.Unanimous = nil
    if trial.outcome == "failed" then
        fail(with_new_number(trial.reason or ""))
    end
    local changes_a_rule = false
    for _, change in trial.changes do
        changes_a_rule = changes_a_rule or change.name == "Text" and change.before ~= nil
        if change.name == "Mutability" and change.before == "Immutable" then
            proposal["Needs Unanimity"] = true
        end
    end
    if not changes_a_rule and sounds_like_a_change(proposal.Text) then
        hold("it would only enact those words as a rule; put it as an order, such as { Repeal Rule 210. }")
    end
end

action {
    name = "propose",
    clause = "4",
    help = "On your turn, propose one rule-change, or just the text of a new rule.",
    example = "I propose: { Every Monday, each player gains 1 Point. }",
    says = { "@propose" },
    by = "player",
    act = function(author, said)
        local turns = named("Turns")
        local is_move = call("turns.moved", author)
        local current = turns["Current Player"]
        check(
            is_move or this()["Free Proposing"] or turns["Turn Order"] == "None",
            if current == author
                then `{author} has proposed this turn`
                else `it is {current or "nobody"}'s turn`
        )
        local own = open_where(function(proposal)
            return proposal.Author == author
        end)
        check(#own < this()["Open Proposals"], `{author} has {#own} open already, which is the most allowed`)
        local proposal = create("proposal", `Proposal {next_number("proposal", rules.highest())}`)
        enrol(proposal, "open proposal")
        proposal.Title, proposal.Author, proposal.Text = said.title, author, said.text
        proposal.Opened, proposal.Turn, author.Activity =
            now(), if is_move then turns["Turn Number"] else nil, "Active"
        try_out(proposal)
        mention(proposal)
        preview(proposal)
        say(`{heading(proposal)} is open for voting.`)
        emit("proposal submitted", { proposal = proposal })
        emit("voting opened", { proposal = proposal, at_once = true })
        local lines = marks.lines(proposal)
        announce(
            `{proposal}, by {author}{if proposal.Title then `: {proposal.Title}` else ""}`,
            `{proposal}, by {author}:\n\n{proposal.Text}\n\n{if lines
                then `If it is adopted:\n\n{table.concat(lines, "\n\n")}\n\n`
                else ""}`
                .. `To vote, write "I vote FOR {proposal}." or "I vote AGAINST {proposal}."`
        )
        if this()["Author's Vote"] == "FOR" then
            set_entry(proposal, "Ballots", author, "FOR")
        end
        schedule("count", now(), proposal)
        schedule("remind", now() + this()["Reminder Days"] * DAY, proposal)
    end,
}

local function each_open(
    player: Holder,
    written: string?,
    likely: { Holder },
    none: string,
    work: (Holder) -> ()
)
    local whose = written and written:gsub("^[Mm]y own ", "my "):gsub("’", "'"):match("^(.-) proposal$")
    local author = whose
        and if whose:lower() == "my" then player else find(whose:match("^(.*)'s$") or "", "person")
    if author then
        likely = open_where(function(proposal)
            return proposal.Author == author
        end)
        check(#likely > 0, `{author} has no open proposal`)
    end
    for _, proposal in if author then { thread.only(likely) } else matters.meant(written, likely, none) do
        check(
            is(proposal, "open proposal") and proposal.Status == "Voting",
            `{proposal} is {proposal.Status}`
        )
        work(proposal)
    end
end

words { name = "voice vote", values = { "aye", "nay" }, aliases = { yea = "aye" } }

action {
    name = "vote",
    clause = "5",
    help = "Vote FOR or AGAINST, in place of any earlier vote. PRESENT abstains.",
    example = "I vote FOR.",
    says = { "@vote", "^<cry: voice vote>" },
    by = "player",
    act = function(voter, said)
        local option: string = said.option or if said.cry == "aye" then "FOR" else "AGAINST"
        check(table.find(OPTIONS, option), `the options are FOR, AGAINST and PRESENT, not {option}`)
        check((said.count or 1) == 1, "a player casts one ballot")
        each_open(voter, said.matter, members("open proposal"), "no proposal is open", function(proposal)
            check(
                voter ~= proposal.Author or this()["Author's Vote"] ~= "None",
                "an author has no vote on eir own proposal"
            )
            if entry(proposal, "Ballots", voter) == option and entry(proposal, "Changes", voter) then
                say(`{voter} has already voted {option} on {proposal}.`)
            else
                cast(proposal, voter, option)
            end
        end)
    end,
}

action {
    name = "retract",
    clause = "5",
    help = "Take back your vote.",
    example = "I retract my vote.",
    says = { "@retract" },
    by = "player",
    act = function(voter, said)
        local voted = open_where(function(proposal)
            return entry(proposal, "Ballots", voter)
        end)
        each_open(voter, said.matter, voted, `{voter} has no vote to take back`, function(proposal)
            check(entry(proposal, "Ballots", voter), `{voter} has not voted on {proposal}`)
            cast(proposal, voter, nil)
        end)
    end,
}

local function shut(proposal: Holder, status: string)
    proposal.Status = status
    expel(proposal, "open proposal")
    cancel("remind", proposal)
end

local function is_this_turns(proposal: Holder): boolean
    return proposal.Turn == named("Turns")["Turn Number"]
end

action {
    name = "withdraw",
    clause = "4",
    help = "Take back your proposal before anyone else has voted, once a turn. Your turn goes on.",
    example = "I withdraw my proposal.",
    says = { "@withdraw" },
    by = "player",
    act = function(author, said)
        local own = open_where(function(proposal)
            return proposal.Author == author
        end)
        each_open(author, said.matter, own, `{author} has no open proposal`, function(proposal)
            check(proposal.Author == author, `only {proposal.Author} can withdraw {proposal}`)
            for _, ballot in if this()["Late Withdrawal"] then {} else entries(proposal, "Ballots") do
                check(ballot.key == author, `{ballot.key} has voted on {proposal}, so its vote goes on`)
            end
            -- Each proposal raises the next one's number, and so its score.
            if is_this_turns(proposal) then
                check(
                    this()["Withdrawn In"] ~= proposal.Turn,
                    `{author} has withdrawn one proposal this turn already`
                )
                this()["Withdrawn In"] = proposal.Turn
            else
                allow(author, "withdraw a proposal out of turn", { per = "day" })
            end
            shut(proposal, "Withdrawn")
            announce(`{proposal} is withdrawn`)
            if is_this_turns(proposal) then
                call("turns.reopen")
            end
        end)
    end,
}

switch {
    name = "Running Tally",
    of = "proposal",
    internal = true,
    derived = function(proposal): RunningTally?
        if not is(proposal, "open proposal") then
            return nil
        end
        local count, voters = tally.count(proposal), {}
        for _, player in count.electorate do
            local option = entry(proposal, "Ballots", player)
            if option then
                table.insert(voters, { voter = player, cast = `{option}` })
            end
        end
        return {
            counts = {
                { option = "FOR", votes = count.FOR },
                { option = "AGAINST", votes = count.AGAINST },
                { option = "PRESENT", votes = count.PRESENT },
            },
            voters = voters,
            absent = count.absent,
            note = if proposal["Needs Unanimity"] then "It needs everyone's vote FOR." else nil,
        }
    end,
}

local function resolve(proposal: Holder, count: tally.Count, is_adopted: boolean)
    shut(proposal, if is_adopted then "Adopted" else "Rejected")
    proposal.Tally, proposal.Unanimous = tally.summary(count), tally.is_unanimous(count)
    local days, heard = this()["Voting Days"], {} :: { Holder }
    -- Nobody has missed a vote that closed early without em.
    local is_cut_short = this()["Early Close"]
        and not (days and now() >= proposal.Opened + math.round(days * DAY))
    for _, player in count.electorate do
        if not (is_cut_short and table.find(count.absent, player)) then
            table.insert(heard, player)
        end
    end
    closing.announce(proposal, is_adopted, heard, function(voter)
        return entry(proposal, "Ballots", voter)
    end)
    local news = { `{heading(proposal)} is {string.lower(proposal.Status)}: {proposal.Tally}.` }
    say(news[1])
    for _, clause in if is_adopted then carry_out(proposal.Text, proposal) else {} do
        if clause.outcome ~= "done" then
            table.insert(news, `This has not taken effect: {clause.text} ({clause.reason})`)
        end
    end
    local scores = {}
    for _, player in members("player") do
        table.insert(scores, `{player} {player.Points}`)
    end
    table.insert(news, `Points: {table.concat(scores, ", ")}.`)
    announce(`{proposal} is {string.lower(proposal.Status)}`, table.concat(news, "\n\n"))
    if is_this_turns(proposal) then
        call("turns.finish")
    end
end

-- When the vote closes, if nobody else votes. Nil if it waits for them.
local function closing_time(proposal: Holder, count: tally.Count): Time?
    local days = this()["Voting Days"]
    local is_full = #count.absent == 0 and (this()["Full Close"] or not days)
    local is_done = is_full or this()["Early Close"] and tally.is_certain(proposal, count)
    local need_not_wait = this()["Unanimous Close"] and tally.is_unanimous(count)
    local least = if need_not_wait then 0 else this()["Least Voting Days"]
    return if is_done
        then proposal.Opened + math.round(least * DAY)
        elseif days then proposal.Opened + math.round(math.max(days, least) * DAY)
        else nil
end

timer {
    name = "count",
    clause = "5",
    help = "The votes are counted",
    run = function(proposal)
        if not is(proposal, "open proposal") then
            return
        end
        local status, count = proposal.Status, tally.count(proposal)
        local closes = if status == "Voting" then closing_time(proposal, count) else now()
        local outcome = if status == "Voting" or status == "Closed"
            then tally.outcome(proposal, count)
            else status == "Adopted"
        if closes and closes > now() then
            schedule("count", closes, proposal)
        elseif closes and outcome ~= nil then
            resolve(proposal, count, outcome)
        elseif closes and not proposal.Tally then
            proposal.Status, proposal.Tally = "Closed", tally.summary(count)
            local news =
                `The vote on {proposal} has closed: {proposal.Tally}. No sentence that runs says what adopts a proposal.`
            announce(`{proposal} awaits the officer`, news)
            refer(`{news} Decide it with \`nomicd set "{proposal}" Status Adopted\`, or Rejected.`)
        end
    end,
}

timer {
    name = "remind",
    help = "Those who have not voted are reminded",
    run = function(proposal)
        if proposal.Status ~= "Voting" then
            return
        end
        for _, player in tally.count(proposal).absent do
            tell(
                player,
                `{proposal} awaits your vote`,
                `{proposal}, by {proposal.Author}:\n\n{proposal.Text}\n\nWrite "I vote FOR {proposal}." or "I vote AGAINST {proposal}." to the list.`
            )
        end
        -- The wait doubles, so that a game left alone falls quiet.
        schedule("remind", 2 * now() - proposal.Opened, proposal)
    end,
}

local function recount()
    for _, proposal in members("open proposal") do
        schedule("count", now(), proposal)
    end
end

standing {
    name = "the electorate",
    watches = { "player", "Activity", "Status", "Voting Days" },
    order = 85,
    run = recount,
}
on { name = "a rule's sentences", event = "texts changed", run = recount }

offer {
    name = "absent",
    run = function(proposal: Holder): { Holder }
        return if proposal.Status == "Voting" then tally.count(proposal).absent else {}
    end,
}

offer {
    name = "decide",
    rules_only = true,
    run = function(proposal: Holder, adopts: boolean)
        check(is(proposal, "open proposal"), `{proposal} is {proposal.Status}`)
        proposal.Status = if adopts then "Adopted" else "Rejected"
    end,
}

on {
    name = "first moves",
    event = "welcome",
    run = function(): { string }
        return { "I propose: { Every Monday, each player gains 1 Point. }", "I vote FOR." }
    end,
}

on {
    name = "a trial of its text",
    event = "previewing",
    run = function(tried)
        if is(tried.instrument, "proposal") then
            tried.instrument.Unanimous = true
            carry_out(tried.instrument.Text, tried.instrument)
        end
    end,
}

on {
    name = "whether it was adopted",
    event = "adoption asked",
    run = function(asked): boolean?
        local proposal = asked.number and find(`Proposal {asked.number}`, "proposal")
        return proposal and proposal.Status == "Adopted"
    end,
}

return {}
