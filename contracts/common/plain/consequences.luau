--!strict
-- Sentences that say what happens, and when.

local draft = require("./draft")
local effects = require("./effects")
local names = require("./names")
local occasions = require("./occasions")
local people = require("./people")
local periods = require("./periods")
local triggers = require("./triggers")
local wording = require("./wording")

type Draft = draft.Draft
type Parts = occasions.Parts
type Scope = draft.Scope
type Tree = draft.Tree

local consequences = {}

local THEY = { q = "they" }

function consequences.begin(d: Draft): Scope
    local scope = draft.scope { "try" }
    d.scope = scope
    return scope
end

-- For a sentence that goes on from the one before.
function consequences.resume(d: Draft, is_refinement: boolean?): Scope
    d.leans[d.sentence] = true
    if d.scope and d.scope.is_lasting and not is_refinement then
        draft.refuse(d, 'it does not say when it happens; start it with "Every Monday, the ..."')
    end
    return d.scope or draft.refuse(d, "it goes on from a sentence that does not run") or consequences.begin(d)
end

function consequences.is_newcomer(who: Tree?): boolean
    local that = who and who.that or {} :: any
    local is_joining = #that == 1 and that[1].kind == "does" and that[1].happening.kind == "joins"
    return is_joining or who ~= nil and wording.key(who.noun or "") == "newcomer"
end

-- Lets the steps speak of the proposal that wrote the text, and of those who voted on it.
local function recall_vote(d: Draft, vote: { [string]: any })
    local has = (d.scope :: Scope).has
    has.proposal, has.tally = true, true
    draft.add(d, { "let", "proposal", `{vote.proposal}` })
    draft.add(d, { "let", "adopted", true })
    draft.add(d, { "let", "number", tonumber(string.match(`{vote.proposal}`, "%d+")) or 0 })
    for _, side in { "supporters", "opponents", "voters", "absent" } do
        draft.add(d, { "let", side, { "quote", vote[side] or {} } })
    end
end

-- It is done when the rule takes effect, and not again unless an amendment changes more than its figures.
function consequences.once(d: Draft, work: () -> string)
    local steps = consequences.begin(d).frames[1].steps
    local words = work()
    local key = { `done: {words:gsub("%d+", "#")}` }
    periods.at_start(
        d,
        { "if", { "not", draft.recall(d, key) }, { "do", draft.remember(d, key, true), steps } }
    )
    draft.say(d, `once, when this takes effect: {words}`)
end

local function is_indefinite(who: Tree?): boolean
    return who ~= nil and (who.q == "a" or who.q == "each" or who.q == "bare") and not who.other
end

local function has_pronoun(tree: Tree): boolean
    return draft.contains(tree, function(part: any)
        return type(part) == "table" and (part.q == "they" or part.q == "their")
    end)
end

local function speaks_of_a_vote(tree: Tree): boolean
    return draft.contains(tree, function(part: any)
        return type(part) == "table" and (part.kind == "voted" or occasions.is_role(part))
    end)
end

-- The player whom a condition brings in: "if a player has no Hat", "if a player's HP is 0".
local function brought_in(condition: Tree): (Tree?, Tree)
    local first = (condition.all or {})[1] or {}
    local place, field = first, "who"
    if first.kind == "compare" or first.kind == "value" then
        place, field = first.amount or first.of, "owner"
    end
    local who = place[field]
    if not is_indefinite(who) or who.q == "each" then
        return nil, condition
    end
    local own, copy = table.clone(place), table.clone(condition)
    own[field] = THEY
    copy.all = table.clone(condition.all)
    if place == first then
        copy.all[1] = own
    else
        copy.all[1] = table.clone(first)
        copy.all[1][if first.amount then "amount" else "of"] = own
    end
    return who, copy
end

local function parts_of(d: Draft, tree: Tree): Parts
    local parts: Parts = { times = {}, conditions = {}, others = {}, clauses = table.clone(tree.effects) }
    local first = table.clone(parts.clauses[1])
    parts.clauses[1] = first
    for _, adjuncts in { tree.with or {}, first.with or {} } do
        for _, with in adjuncts do
            local kind = with.kind
            -- After "X no longer happens", "instead" has nothing left to replace.
            if with.is_bare and draft.follows(d, "denial") then
                continue
            end
            local list = if kind == "if" or kind == "roll"
                then parts.conditions
                elseif table.find({ "harmless", "where", "rounding", "instead" }, kind) then parts.others
                else parts.times
            table.insert(list, with)
        end
    end
    first.with = nil
    -- "If there are two players left, they win."
    local counted = parts.conditions[1] and (parts.conditions[1].all or {})[1]
    if counted and counted.kind == "count" and first.who and (first :: any).who.q == "they" then
        local counted_ones: Tree = table.clone(counted.of)
        counted_ones.q = "each"
        first.who = counted_ones
    end

    if first.who and first.who.outcome then
        table.insert(
            parts.times,
            { kind = "when", events = { { kind = "decided", outcome = first.who.outcome } } }
        )
    end
    -- "Whoever votes" and "newcomers" say when as well as who.
    local who = first.who and table.clone(first.who)
    for place, that in who and who.that or {} do
        if that.kind == "does" then
            who.that = table.clone(who.that)
            table.remove(who.that, place)
            who.that = if #who.that > 0 then who.that else nil
            table.insert(parts.times, { kind = "when", events = { that.happening } })
            first.who = who
            break
        end
    end
    if consequences.is_newcomer(who) and who.q ~= "the" then
        first.who = { q = "a" }
        parts.times = if #parts.times == 0
            then { { kind = "when", events = { { kind = "joins" } } } }
            else parts.times
        if parts.times[1].kind ~= "when" or parts.times[1].events[1].kind ~= "joins" then
            draft.refuse(d, "the game does not know who counts as new")
        end
    end
    local function has(field: string): boolean
        return draft.contains(first, function(part: any)
            return type(part) == "table" and part[field]
        end)
    end
    -- So do "whoever votes for this rule" and "the votes that their proposal got".
    if has("of_this") then
        parts.times[1] = parts.times[1] or { kind = "enactment" }
        if parts.times[1].kind ~= "enactment" then
            draft.refuse(d, "the vote on this rule is known only when it takes effect")
        end
    elseif has("of_theirs") and #parts.times == 0 and is_indefinite(first.who) then
        parts.times[1] = { kind = "when", events = { { kind = "decided", by_author = "yes" } } }
    end
    if #parts.times > 1 then
        draft.refuse(d, "it gives two times at which it happens")
    end
    return parts
end

function consequences.define(d: Draft, adjuncts: { Tree })
    for _, with in adjuncts do
        local letters = (d.scope :: Scope).letters
        if with.kind == "where" then
            letters[with.letter:lower()] = with.n
        elseif with.kind == "rounding" then
            letters.rounding = with.round
        end
    end
end

-- With no time given, it happens whenever its condition comes true.
local function on_truth(d: Draft, parts: Parts, is_first: boolean?): string
    local scope, first = d.scope :: Scope, parts.clauses[1]
    local who: Tree?, tests, words = nil, {}, {}
    if parts.conditions[1] then
        who, parts.conditions[1] = brought_in(parts.conditions[1])
    end
    if not who and is_indefinite(first.who) and (first.who.that or has_pronoun(parts.conditions)) then
        who, first.who = first.who, THEY
    end
    local class: string?, noun = nil, ""
    if who then
        scope.they = { one = "$who", words = "that player" }
        class, tests, noun = people.description(d, who, "$who")
    end
    for _, condition in parts.conditions do
        local test, said = people.condition(d, condition)
        table.insert(tests, test)
        table.insert(words, (said:gsub("^if ", "")))
    end
    local said = if #words == 0
        then `there is {wording.a(noun)}`
        elseif who then table.concat(words, " and "):gsub("^that player", wording.a(noun))
        else table.concat(words, " and ")
    triggers.on_truth(d, class, draft.all(tests), said, is_first)
    parts.conditions = {}
    return `each time it becomes true that {said}{if is_first then ", while nobody else is so" else ""}`
end

local function branch_of(scope: Scope): number?
    for depth = #scope.frames, 1, -1 do
        if scope.frames[depth].branch then
            return depth
        end
    end
    return nil
end

-- Goes on in the other branch of the last condition.
local function otherwise(d: Draft)
    local scope = d.scope :: Scope
    local depth = branch_of(scope)
    local branch = depth and scope.frames[depth].branch
    if not depth or not branch or #branch > 3 then
        draft.refuse(d, 'no condition comes before its "otherwise"')
        return
    end
    draft.close_to(d, depth - 1)
    branch[4] = { "do" }
    table.insert(scope.frames, { steps = branch[4], branch = branch } :: draft.Frame)
end

local function follow(d: Draft, tree: Tree, parts: Parts): string
    local scope, first, words = d.scope :: Scope, parts.clauses[1], {}
    for _, written in parts.conditions do
        local who, condition = brought_in(written)
        if not who and not scope.they and has_pronoun(condition) and first.who then
            who, first.who = first.who, THEY
        end
        local test: Formula, said: string
        if who and not effects.speaks_of_the_last(parts.clauses) then
            -- "If any player has 100, the leader wins" happens once, however many have.
            local party, they, variable = people.party(d, who), scope.they, draft.variable(d, "one")
            scope.they = { one = `${variable}`, words = party.words:gsub("^each", "any") }
            test, said = people.condition(d, condition)
            test, scope.they =
                { ">", { "size", { "those", variable, party.list or party.one, test } }, 0 }, they
        else
            if who then
                local party = people.each(d, who)
                scope.they = { one = party.one, words = "that player" }
                table.insert(words, `for {party.words}`)
            end
            test, said = people.condition(d, condition)
        end
        local steps = { "do" }
        draft.open(d, { "if", test, steps }, steps, true)
        table.insert(words, said)
    end
    table.insert(words, effects.clauses(d, parts.clauses))
    if tree["else"] then
        otherwise(d)
        words[#words] ..= `; otherwise {effects.clauses(d, tree["else"].effects)}`
    end
    return table.concat(words, ", ")
end

-- Cases of one choice exclude each other, even where the first changes what the second asks.
local function next_case(d: Draft, parts: Parts)
    local scope = d.scope :: Scope
    local depth = branch_of(scope)
    local is_changed = draft.contains(parts.conditions, function(part: any)
        local thing = type(part) == "table" and part.what and names.find(d, part.what :: string)
        return thing and table.find(scope.writes, thing.name :: string)
    end)
    if depth and is_changed then
        otherwise(d)
    elseif depth then
        table.insert(scope.cases, (scope.frames[depth].branch :: any)[2])
        draft.close_to(d, depth - 1)
    end
end

-- "A gains 1 when she votes, and whoever joins gains 2" is two sentences in one.
local function has_several_times(tree: Tree): boolean
    for _, clause in tree.effects do
        local that = clause.who and clause.who.that
        if not (clause.with or that and that[1].kind == "does") then
            return false
        end
    end
    return #tree.effects > 1 and not tree.with and not tree["else"]
end

-- `is_alone` says that nothing but declarations comes before it in its paragraph.
function consequences.consequence(d: Draft, tree: Tree, is_alone: boolean)
    if has_several_times(tree) then
        for _, clause in tree.effects do
            consequences.consequence(d, { effects = { clause } }, is_alone)
        end
        return
    end
    local parts = parts_of(d, tree)
    local time, first = parts.times[1], parts.clauses[1]
    if time and time.is_lapse and draft.follows(d, "vote") then
        time = { kind = "when", events = { { who = { q = "a" }, omissions = { { kind = "unvoted" } } } } }
    elseif time and time.kind == "doing" and not time.is_lapse and draft.follows(d, "passing") then
        time = { kind = "when", events = { { who = { q = "a" }, kind = "verb", verb = "pass" } } }
    end
    local function refers_back(): boolean
        local who = parts.conditions[1] and brought_in(parts.conditions[1])
        local is_bound = who or is_indefinite(first.who)
        local asks_back = draft.contains(parts.conditions, function(part: any)
            return type(part) == "table" and (part.kind == "roll" or part.q == "that" or part.q == "target")
        end)
        local is_of_a_vote = draft.contains({ first.who, parts.conditions }, function(part: any)
            return type(part) == "table" and (part.kind == "voted" or part.kind == "outcome")
        end)
        -- "Roll a die." goes on from a verb, and "All scores are then set to 0." from any event.
        local is_then = draft.contains(first, function(part: any)
            return type(part) == "table" and (part.sequel or part["then"])
        end)
        local is_then_instead = d.scope and ((tree.with or {} :: any)[1] or {} :: any).is_bare
        local is_next = (is_then_instead or is_then and #parts.conditions == 0 or tree.joint and not who)
            or d.scope and d.scope.verb and not first.who and not first.of
        local is_at_the_end = d.scope and d.scope.has.ending and first.who and first.who.q == "most"
        return asks_back
            or is_at_the_end and (first.does or { {} })[1].kind == "win"
            or is_of_a_vote
            or is_next
            or not is_bound and (effects.refers_back(first) or has_pronoun(parts.conditions))
    end
    local does = first.does and first.does[1] or first
    -- "A player with no Lives is eliminated" holds from then on, as a way to win does.
    local is_outcome = does.kind == "win"
        or first.who and first.who.that and (does.kind == "leave" or does.kind == "become")

    for _, with in if time and time.kind == "when" then {} else parts.others do
        if with.kind == "instead" then
            draft.refuse(d, "it is not clear which earlier figure it replaces")
        end
    end
    if time and time.kind == "doing" or not time and refers_back() then
        local scope = consequences.resume(d)
        if time and (time.is_lapse ~= nil) ~= (scope.has.deadline == true and not scope.verb) then
            draft.refuse(d, "it is not clear what is or is not done")
        end
        if time then
            draft.close_to(d, 1)

            scope.has.aimed = true

            scope.they = scope.verb and scope.verb.actor or scope.they
        elseif #parts.conditions > 0 then
            next_case(d, parts)
        end
        if not time and not has_pronoun(parts.conditions) then
            effects.leave_loops(
                d,
                { who = first.who, of = first.of, clause = first, conditions = parts.conditions }
            )
        end

        consequences.define(d, parts.others)
        draft.say(d, `then {follow(d, tree, parts)}`)
    elseif time and time.kind == "enactment" or not time and #parts.conditions == 0 and not is_outcome then
        local is_described = first.who and first.who.q == "a" or not time and first.who and first.who.that
        if
            not time
            and (
                not is_alone
                or is_described
                or first.who and first.who.q == "bare" and names.class(d, first.who.noun :: string)
            )
        then
            draft.refuse(
                d,
                'it does not say when it happens; start it with "Every Monday" or "When this rule passes"'
            )
        end
        consequences.once(d, function()
            if d.text.vote and speaks_of_a_vote(tree) then
                recall_vote(d, d.text.vote)
            end
            consequences.define(d, parts.others)
            return follow(d, tree, parts)
        end)
    else
        local scope = consequences.begin(d)
        consequences.define(d, parts.others)
        scope.has.idling = does.kind == "become" and wording.key(does.what) == "inactive"
        local when = if time then occasions.at(d, time, first) else on_truth(d, parts, tree.is_first)
        scope.has.scoring, scope.has.also =
            occasions.note_scoring(d, parts), first.sequel ~= nil or tree.joint ~= nil
        draft.say(d, `{when}: {follow(d, tree, parts)}`)
    end
end

function consequences.otherwise(d: Draft, tree: Tree)
    local scope = d.scope
    if
        draft.follows(d, "vote")
        or scope and scope.has.deadline and not scope.verb and not branch_of(scope)
    then
        -- After a deadline, it is what befalls whoever misses that.
        consequences.consequence(
            d,
            { with = { { kind = "doing", is_lapse = "yes" } }, effects = tree.effects },
            false
        )
        return
    end
    local cases = consequences.resume(d).cases
    otherwise(d)
    for _, case in cases do
        -- Only a roll is sure to be the same as when it was tested.
        if not draft.contains(case, function(part: any)
            return part == "$roll"
        end) then
            draft.refuse(d, 'it is not clear which conditions its "otherwise" follows')
        end
        local steps = { "do" }
        draft.open(d, { "if", { "not", case }, steps }, steps)
    end

    draft.say(d, `otherwise {effects.clauses(d, tree.effects)}`)
end

return consequences
