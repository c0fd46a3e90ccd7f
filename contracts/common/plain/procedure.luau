--!strict
-- Sentences about voting and turns. Each overrides a setting while its rule is in force.

local bans = require("./bans")
local draft = require("./draft")
local hooks = require("./hooks")
local limits = require("./limits")
local names = require("./names")
local people = require("./people")
local periods = require("./periods")
local wording = require("./wording")

type Draft = draft.Draft
type Tree = draft.Tree

local procedure = {}

local PARAPHRASES: { [string]: { [any]: string } } = {
    ["Free Proposing"] = { [true] = "any player can propose at any time" },
    Passing = { [true] = "a player can pass eir turn", [false] = "nobody can pass eir turn" },
    ["Early Close"] = { [true] = "a vote closes as soon as its outcome is certain" },
    ["Full Close"] = { [false] = "a vote with a set length stays open even when everyone has voted" },
    ["Late Withdrawal"] = { [true] = "an author can withdraw eir proposal even after others have voted" },
    ["Turn Order"] = {
        None = "there are no turns",
        Alphabetical = "players take turns in alphabetical order",
        ["Reverse Alphabetical"] = "players take turns in reverse alphabetical order",
        Joining = "players take turns in order of joining",
        Random = "the order of turns is drawn for each round",
    },
    ["Missing Vote"] = {
        Abstention = "whoever has not voted by the close abstains",
        Ignored = "whoever has not voted by the close is not counted among the players",
        FOR = "whoever has not voted by the close counts as FOR",
        AGAINST = "whoever has not voted by the close counts as AGAINST",
    },
    ["Vote Changes"] = { [0] = "a vote cannot be changed", [1000] = "a vote can be changed until the close" },
    ["Most Mutable Rules"] = { [1e6] = "there can be any number of mutable rules" },
    ["Author's Vote"] = {
        FOR = "a proposal starts with its author's vote FOR, which e can change",
        None = "an author has no vote on eir own proposal",
    },
}

local function override(d: Draft, name: string, value: Formula, words: string)
    local setting = names.find(d, name)
    names.check_rule(d, "change the procedure")
    if name == "Turn Order" or name == "Passing" then
        periods.check_turns(d)
    elseif name ~= "Most Mutable Rules" and name ~= "Free Proposing" then
        hooks.check_subject(d)
    end
    if not setting or setting.kind ~= "switch" or setting.fields then
        draft.refuse(d, `this game's procedure has no {name} to change`)
        return
    end
    names.check_power(d, setting)
    if type(value) == "number" and (value < (setting.min or value) or value > (setting.max or value)) then
        draft.refuse(d, `{name} cannot be {value}`)
    end
    -- Of two rules of one power, the later prevails.
    local rank = math.round(d.text.power * 10) * 1e11 + d.text.order * 1000 + d.sentence
    d.overrides[name] = draft.declare(d, "override", { name = name, order = rank, does = { value } })
    draft.say(d, words)
    d.scope = nil
end

local function share(tree: Tree, of: string): string
    local above, below = tonumber(tree.above) or 1, tonumber(tree.below) or 1
    return if tree.count
        then `at least {tree.count}`
        elseif above == below then `all of {tree.of or "the players"}`
        else `{if tree.exceeded then "more than" else "at least"} {above}/{below} of {tree.of or of}`
end

local function check_share(d: Draft, tree: Tree)
    local above, below = tonumber(tree.above) or 1, tonumber(tree.below) or 1
    if
        above > below
        or above <= 0
        or (tonumber(tree.count) or 1) < 1
        or (tonumber(tree.count) or 1) % 1 ~= 0
    then
        draft.refuse(d, "no vote could meet that")
    end
end

function procedure.threshold(d: Draft, tree: Tree)
    if tree.is_rest and not draft.follows(d, "transmutation") then
        draft.refuse(d, "it is not clear which proposals are the others")
    end
    local is_unanimous = not tree.count and (tree.above or "1") == (tree.below or "1") and not tree.of
    if tree.at_once and is_unanimous then
        -- It is a short cut, and leaves the majority as it is.
        override(
            d,
            "Unanimous Close",
            true,
            "a proposal that every player has voted for passes without waiting"
        )
        return
    end
    local majority = share(tree, "the votes cast")
    local words = `a proposal is adopted if the votes for it are {majority}`
    if tree.count then
        -- "Needs 3 votes" is not meant to carry 3 against 5.
        majority ..= ", and more than those against"
        words ..= ", and more than those against"
    end
    if installed("proposals") then
        words ..= ", and its adoption index is met"
    end
    check_share(d, tree)
    d.majority = majority
    draft.settles(d, "majority")
    draft.settles(d, "kind")
    if majority:find(" 1/2 ") or majority:find(" 50/100 ") then
        draft.settles(d, "tie")
    end
    if tree.stretch then
        procedure.duration(d, { setting = "Voting Days", stretch = tree.stretch })
    end
    if not tree.rounds then
        override(d, "Majority", majority, words)
        if tree.at_once and names.find(d, "Early Close") then
            procedure.setting(d, { setting = "Early Close", flag = "yes" })
        end

        return
    end
    -- An amendment is read afresh, and so counts from its own round.
    local key, round = { `first round, {d.text.since}` }, periods.of(d, { unit = "round" }).stamp
    periods.at_start(d, draft.remember(d, key, { "or", draft.recall(d, key), { "max", round, 1 } }))
    local has_passed = { ">=", round, { "+", { "or", draft.recall(d, key), round }, tonumber(tree.rounds) } }
    override(d, "Majority", { "if", has_passed, majority }, `after {tree.rounds} more full rounds, {words}`)
end

-- "If at least 3 vote, and most of them are for it."
function procedure.requirements(d: Draft, tree: Tree)
    local needs: { [string]: Tree } = {}
    for _, need in tree.all do
        if needs[need.kind] then
            draft.refuse(d, "the daemon can count by only one majority, one quorum and one length of time")
        end
        needs[need.kind] = need
    end
    if needs.unopposed and needs.threshold then
        draft.refuse(d, "the daemon can count by only one majority")
    elseif not needs.unopposed and not needs.threshold then
        draft.refuse(d, "it does not say how many votes a proposal needs")
    end
    if needs.duration and not tree.only then
        -- It passes as soon as it is old enough, which is known beforehand only of a share of all the players.
        if (needs.threshold or {} :: any).of ~= "the players" then
            draft.refuse(
                d,
                'it does not say when a vote that falls short ends; write "Voting lasts" in a sentence of its own'
            )
        end
        procedure.setting(d, { setting = "Early Close", flag = "yes" })
    end
    for _, need in tree.all do
        if need.kind == "unopposed" then
            procedure.threshold(d, { of = "the votes cast" })
        else
            (procedure :: any)[need.kind](d, need)
        end
    end
end

-- Changes the simple majority that this rule gives, wherever in the rule that is.
local function refine_majority(d: Draft, change: (string) -> string)
    draft.at_last(d, function()
        local does = (d.overrides.Majority or { does = {} }).does
        local whole = does[1] == d.majority and (d.majority or ""):match("^%a+ %a+ 1/2 of (.+)")
        if not whole then
            draft.refuse(d, 'it does not go with a sentence such as "A proposal needs a majority."')
            return
        end
        does[1] = change(whole)
        d.majority = does[1]
        draft.say(d, `a proposal needs {does[1]}`)
    end)
end

procedure["meant-majority"] = function(d: Draft, tree: Tree)
    check_share(d, tree)
    refine_majority(d, function(whole: string)
        return share(tree, whole)
    end)
end

procedure["tied-vote"] = function(d: Draft)
    refine_majority(d, function(whole: string)
        return `at least 1/2 of {whole}`
    end)
end

procedure["not-unanimous"] = function(d: Draft)
    draft.at_last(d, function()
        if not d.majority or d.majority:match("^all") then
            draft.refuse(
                d,
                'it does not say what a proposal needs instead, as "A proposal needs a majority." would'
            )
        end
    end)
    draft.say(d, "the majority that this rule gives takes its place")
end

function procedure.expiry(d: Draft, tree: Tree)
    local seconds, words = periods.seconds(d, tree.stretch)
    local decide = names.offer(d, "decide", { "proposals", "suber" })
        or draft.refuse(d, "only a vote decides this game's proposals")
    names.check_rule(d, "decide proposals")
    names.check_franchise(d)
    local name = `sentence {d.sentence}, a proposal expires`
    local is_open = { "=", { "has", "$holder", "Status" }, "Voting" }
    draft.declare(d, "timer", {
        name = name,
        help = `{d.text.holder}: a proposal has been open too long`,
        does = { { "if", is_open, { "try", { "call", decide or "", "$holder", false } } } },
    })
    hooks.listen(d, "voting opened", { "schedule", name, { "+", { "now" }, seconds }, "$proposal" })
    draft.say(d, `a proposal fails if its vote is still open after {words}`)
    d.scope = nil
end

function procedure.quorum(d: Draft, tree: Tree)
    local quorum = share(
        { count = tree.count, above = tree.above, below = tree.below, exceeded = tree.exceeded },
        "the players"
    )
    check_share(d, tree)
    override(d, "Quorum", quorum, `a proposal fails unless those who vote are {quorum}`)
end

function procedure.duration(d: Draft, tree: Tree)
    local seconds, words = periods.seconds(d, tree.stretch)
    local is_least = tree.setting ~= "Voting Days"
    local closes_early = names.find(d, "Full Close") ~= nil and not is_least
    local ending = if closes_early
        then ", or until everyone has voted"
        elseif tree.unanimous then ", unless everyone is for it"
        else ""
    if tree.all_voted and not closes_early then
        draft.refuse(d, "this game's votes do not close when everyone has voted")
    end
    override(
        d,
        tree.setting,
        seconds / DAY,
        `voting lasts {if is_least then "at least " else ""}{words}{ending}`
    )
    d.last.vote = if is_least then nil else d.sentence
    if tree.is_early then
        procedure.setting(d, { setting = "Early Close", flag = "yes" })
    elseif tree.is_of_votes_cast then
        procedure.setting(d, { setting = "Missing Vote", value = "Ignored" })
    end
    if is_least then
        draft.declare(d, "override", { name = "Unanimous Close", does = { tree.unanimous ~= nil } })
    end
end

function procedure.setting(d: Draft, tree: Tree)
    local value: any = if tree.flag then tree.flag == "yes" else tree.value or tonumber(tree.n) or 0
    local words = (PARAPHRASES[tree.setting] or {})[value]
        or if tree.setting == "Vote Changes"
            then `a vote can be changed {wording.times(value)}`
            elseif tree.setting == "Most Mutable Rules" then `there can be {value} mutable rules at most`
            else `a player can have {wording.counted(value, "open proposal")} at most`
    if tree.is_lapse and not draft.follows(d, "vote") then
        draft.refuse(d, "it is not clear what is not done")
    elseif tree.stretch then
        procedure.duration(d, { setting = "Voting Days", stretch = tree.stretch })
    end
    override(d, tree.setting, value, words)
    if tree.is_unlimited and names.find(d, "Open Proposals") then
        override(d, "Open Proposals", 1e6, "there is no limit on how many are open")
    elseif tree.setting == "Passing" and value then
        d.last.passing = d.sentence
        for _, with in limits.telling(tree.with or {}) do
            if with.kind ~= "price" or with.to then
                draft.refuse(d, "passing cannot be made to depend on that")
                return
            end
            bans.fee(d, { price = with })
        end
    end
end

function procedure.already(d: Draft, tree: Tree)
    names.check_rule(d, "speak of the procedure")
    if tree.needs and not names.find(d, tree.needs :: string) then
        draft.refuse(d, "this game's procedure does not work in that way")
    elseif tree.is_tie and (d.majority or ""):match("^at least 1/2") then
        draft.refuse(d, "a tie meets the share that this rule asks for")
    elseif tree.is_of_votes_cast and not (d.majority or ""):match("votes cast$") then
        draft.refuse(
            d,
            'it does not follow a share of the votes cast, such as "A proposal needs a majority."'
        )
    end
    if tree.is_free and not (d.overrides["Free Proposing"] or d.overrides["Turn Order"]) then
        draft.refuse(d, 'it does not say who may propose; add "Anyone may propose at any time."')
    end
    d.last[tree.subject or "fact"] = d.sentence
    draft.say(d, `{tree.words}, as is so already`)
end

function procedure.votes(d: Draft, tree: Tree)
    d.scope = draft.scope {}
    local party = people.party(d, tree.who)
    local is_meant = { "among", "$holder", party.one or party.list }
    override(
        d,
        "Votes",
        { "if", is_meant, tonumber(tree.n) },
        `{party.words} has {tree.n} of the votes on a proposal`
    )
end

return procedure
