--!strict
-- The clauses that say what happens, and to whom.

local amounts = require("./amounts")
local changes = require("./changes")
local draft = require("./draft")
local names = require("./names")
local people = require("./people")
local periods = require("./periods")
local scoring = require("./scoring")
local wording = require("./wording")

type Draft = draft.Draft
type Party = draft.Party
type Scope = draft.Scope
type Tree = draft.Tree

-- A duty to choose someone is a verb, so `verbs` fills this in.
local effects = { choice = (nil :: any) :: (Draft, Party, Tree) -> string }

local function become(d: Draft, who: Party, deed: Tree): string
    local post, is_ceasing = names.find(d, deed.what), deed.kind == "cease"
    if post and post.kind == "post" then
        names.check_rule(d, "fill an office")
        names.check_change(d, post)
        local holds = { "=", names.amount(d, post), who.one }
        local put = { "put", draft.literal(post.at), post.switch, if is_ceasing then false else who.one }
        draft.add(d, { "if", if is_ceasing then holds else who.one, put })
        return `{if is_ceasing then "stops being" else "becomes"} the {post.name}`
    end
    local thing, value = names.value(d, deed.what)
    if not thing or thing.at then
        return draft.refuse(d, `the game does not know what it is to be "{deed.what}"`) or ""
    end
    names.check_change(d, thing)
    if is_ceasing then
        local other = if #thing.values == 2
            then thing.values[3 - (table.find(thing.values, value) or 1)]
            else nil
        if not other then
            draft.refuse(d, `it does not say what eir {thing.name} becomes`)
        end
        value = other or value
    end
    draft.add(d, { "put", who.one, thing.name, value })
    return `becomes {value}`
end

local function by_offer(d: Draft, who: Party, name: string, contracts: { string }, deed: string, ...: Formula)
    names.check_rule(d, deed)
    local offer = names.offer(d, name, contracts)
        or draft.refuse(d, `no rule of this game can {deed} by itself`)
    draft.add(d, { "if", who.one, { "try", { "call", offer or "", who.one, ... } } })
end

function effects.skip(d: Draft, who: Party)
    periods.check_turns(d)
    by_offer(d, who, "skip", { "turns" }, "skip a turn")
end

local function deed(d: Draft, who: Party?, tree: Tree): string
    local scope, kind = d.scope :: Scope, tree.kind
    if kind == "set" or kind == "increase" or kind == "decrease" or kind == "scale" then
        local owner = tree.of.owner or if kind ~= "set" or tree.is_own then { q = "they" } else nil
        local words = changes.change(d, { what = tree.of.what, owner = owner }, tree)
        local own = if who then words:gsub(`^{who.words:gsub("%p", "%%%0")}'s `, "eir ") else words
        return if who then `sees that {own}` else words
    elseif kind == "roll" then
        local dice, words = amounts.quantity(d, tree.dice or { kind = "dice", sides = "2" })
        local roller = who or scope.they
        draft.add(d, { "let", "roll", dice })
        draft.add(d, {
            "say",
            { "text", if roller then roller.one else "The daemon", ` rolls {words}: `, "$roll", "." },
        })
        scope.has.roll, scope.amount = true, { variable = "roll" }
        return `{if who then "rolls" else "there is a roll of"} {words}`
    elseif not who then
        return draft.refuse(d, "it does not say who") or ""
    elseif kind == "gain" or kind == "lose" then
        return changes.transfer(d, who, tree)
    elseif kind == "none" then
        -- Outside a branch it denies something that another sentence gives.
        if not (scope.frames[#scope.frames].branch or scope.has.scoring) then
            draft.refuse(d, "it is not clear which gain or loss it takes away")
        end
        d.last.denial = d.sentence
        return `{tree.way}s nothing`
    elseif kind == "become" or kind == "cease" then
        return become(d, who, tree)
    elseif kind == "win" then
        if scope.foremost then
            scope.foremost.choice[4], scope.foremost.is_settled = scope.foremost.tied, true
        end
        by_offer(d, who, "win", { "players", "suber" }, "say who wins", `by {d.text.holder}`)
        draft.concerns(d, "win")
        if scope.goal and not scope.has.also then
            scoring.set(d, `the {scope.goal} that wins`, "always")
        end
        return `wins{if scope.foremost then " (in a tie, all of them do)" else ""}`
    elseif kind == "leave" then
        if not scope.has.leaver then
            names.check_franchise(d)
            by_offer(d, who, "expel", { "players", "suber" }, "put a player out")
        end
        return "stops being a player"
    elseif kind == "skip" then
        if not scope.has.turn then
            draft.refuse(d, "it does not say which turn")
        end
        effects.skip(d, who)
        return "has eir turn skipped"
    end
    return effects.choice(d, who, tree.target)
end

-- Whether words point back to a player or a number of the clause before.
local function needs_the_last(tree: Tree): boolean
    local first = tree.who or tree.of and tree.of.owner
    local is_pronoun = first and (first.q == "they" or first.q == "their")
    return is_pronoun
        or draft.contains(tree, function(part: any)
            return type(part) == "table"
                and (
                    part.q == "that"
                    or part.q == "them"
                    or part.same
                    or part.kind == "same"
                    or part.kind == "roll" and not (part.dice or part.coin)
                    or part.q == "the" and part.noun == "player"
                    or people.in_the_verb(part)
                )
        end)
end

function effects.speaks_of_the_last(clauses: { Tree }): boolean
    for _, clause in clauses do
        if needs_the_last(clause) or clause.who and clause.who.other then
            return true
        end
    end
    return false
end

-- Whether words point back to that, or to the event.
function effects.refers_back(tree: Tree): boolean
    return needs_the_last(tree)
        or draft.contains(tree, function(part: any)
            return type(part) == "table"
                and (
                    part.q == "target"
                    or part.kind == "voted"
                    or part.kind == "outcome"
                    or part.q == "the" and table.find({ "author", "proposer" }, part.noun :: string)
                )
        end)
end

-- A later sentence is not repeated for each player of an earlier one, unless it speaks of them.
function effects.leave_loops(d: Draft, tree: Tree)
    local scope = d.scope :: Scope
    if needs_the_last(tree) or scope.has.chosen then
        return
    end
    for depth = #scope.frames, 2, -1 do
        if scope.frames[depth].steps[1] == "each" then
            if depth < #scope.frames then
                draft.refuse(
                    d,
                    "it is not clear whether it happens once, or for each player of the sentence before"
                )
            end
            draft.close_to(d, depth - 1)
            scope.they = nil
        end
    end
end

function effects.deeds(d: Draft, who: Party?, deeds: { Tree }): string
    local scope, words = d.scope :: Scope, {}
    scope.subject = who
    for _, tree in deeds do
        table.insert(words, deed(d, who, tree))
    end
    scope.subject = nil
    return wording.listed(words, "and")
end

local function effect(d: Draft, tree: Tree): string
    local scope = d.scope :: Scope
    if tree.kind == "nothing" then
        d.last.denial = d.sentence
        return "play goes on"
    elseif tree.kind == "end" then
        names.check_rule(d, "end the game")
        scope.has.ending = true
        draft.add(d, { "announce", "The game has ended", `By {d.text.holder}, the game has ended.` })
        return "the end of the game is announced, though the daemon goes on keeping it"
    elseif tree.kind == "refund" then
        local fee = scope.fee or draft.refuse(d, "it follows no fee for a proposal")
        return if fee
            then effect(d, { who = { q = "they" }, does = { { kind = "gain", lots = fee } } })
            else ""
    elseif tree.is_of_last then
        local thing = d.last_thing
        return if thing
                and thing.at
                and thing.kind == "switch"
            then changes.several(d, { what = thing.name }, tree.does)
            else draft.refuse(d, 'it is not clear what is meant by "it"') or ""
    elseif tree.kind == "skip" then
        local who = people.single(d, tree.who or { q = "turn" })
        return `{who.words} {deed(d, who, tree)}`
    elseif tree.kind and tree.of and (names.find(d, (tree :: any).of.what) or {}).kind == "account" then
        return effect(
            d,
            { kind = tree.kind, lots = tree.lots, who = { q = "the", noun = (tree :: any).of.what } }
        )
    elseif tree.kind and tree.of then
        local change = table.clone(tree.lots[1])
        change.kind = if tree.kind == "gain" then "increase" else "decrease"
        return if #tree.lots == 1
            then changes.change(d, tree.of, change)
            else draft.refuse(d, "it adds several things to one") or ""
    elseif tree.of then
        return changes.several(d, tree.of, tree.does)
    elseif not tree.who then
        return effects.deeds(d, nil, tree.does)
    end
    local subject: Tree = tree.who
    local figure = subject.q == "the" and names.find(d, subject.noun or "")
    local first = tree.does and tree.does[1]
    if
        figure
        and figure.kind == "switch"
        and first
        and #tree.does == 1
        and first.lots
        and #first.lots == 1
        and not (first.to or first.from)
    then
        return effect(d, { kind = first.kind, lots = first.lots, of = { what = subject.noun } })
    end
    if
        subject.q == "they"
        and scope.other
        and first
        and first.kind == "lose"
        and not (first.to or scope.has.aimed or tree.together or subject.is_actor or subject.is_subject)
    then
        draft.refuse(d, 'the pronoun could mean either player; write "that player" for the one it is done to')
    end
    if subject.q == "a" and not subject.that and (scope.they or scope.has.proposal or scope.has.roll) then
        draft.refuse(d, 'it does not say which player; write "that player" or "each player"')
    end
    local is_pair = subject.q == "they" and tree.together and scope.they and scope.other
    local who = if is_pair then people.both(d) else people.each(d, subject)

    scope.has.aimed = scope.has.aimed or who == scope.other
    local is_new = who ~= scope.they and who ~= scope.other
    local words = effects.deeds(d, who, tree.does or { { kind = tree.kind, lots = tree.lots } })
    local is_tied = scope.foremost and subject.q == "most" and not scope.foremost.is_settled
    if is_new and not scope.has.chosen then
        scope.they = { one = who.one, words = "that player", post = who.post }
    end
    return `{who.words} {words}{if is_tied then " (in a tie, nobody does)" else ""}`
end

-- Each clause goes on within the loop before it only if it points back to that.
function effects.clauses(d: Draft, clauses: { Tree }): string
    local scope, words = d.scope :: Scope, {}
    local depth, they = #scope.frames, scope.they
    for _, tree in clauses do
        if tree.with then
            draft.refuse(d, "a time or a condition stands in the middle of it; put that first")
        elseif not needs_the_last(tree) and not scope.has.chosen then
            local is_same_player = effects.refers_back(tree) and #scope.frames == depth
            draft.close_to(d, depth)
            scope.they = if is_same_player then scope.they else they
        end
        table.insert(words, effect(d, tree))
    end
    return table.concat(words, ", and ")
end

return effects
