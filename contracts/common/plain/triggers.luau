--!strict
-- The events that a sentence waits for. Each one's steps find its player in the variable "who".

local draft = require("./draft")
local hooks = require("./hooks")
local lapses = require("./lapses")
local names = require("./names")
local people = require("./people")
local periods = require("./periods")
local wording = require("./wording")

type Draft = draft.Draft
type Hook = hooks.Hook
type Scope = draft.Scope
type Tree = draft.Tree

local triggers = {}

local OUTCOMES: { [string]: string } = { adopted = "is adopted", rejected = "fails" }
local SIDES: { [string]: string } = {
    supporters = "for",
    opponents = "against",
    winners = "on the winning side of",
    losers = "on the losing side of",
}

-- Those of whom there are none in an unopposed vote. A unanimous defeat has no supporters.
local function dissenters(event: Tree): string
    return if event.outcome == "rejected" and event.unopposed == "unanimously"
        then "supporters"
        else "opponents"
end

local function with_outcome(event: Tree, steps: Formula): Formula
    local is_so = { "=", "$adopted", event.outcome == "adopted" }
    local is_unopposed = { "=", { "size", `${dissenters(event)}` }, 0 }
    if event.everyone then
        local is_author = { "=", "$one", { "has", "$proposal", "Author" } }
        local is_with_them =
            { "or", { "among", "$one", `${event.everyone}` }, event.but_author ~= nil and is_author }
        local rest = { "those", "one", { "list", "$voters", "$absent" }, { "not", is_with_them } }
        steps = { "if", { "=", { "size", rest }, 0 }, steps }
    end
    return if event.outcome or event.unopposed
        then { "if", { "and", not event.outcome or is_so, not event.unopposed or is_unopposed }, steps }
        else steps
end

local function becoming(d: Draft, event: Tree, steps: Formula): Hook
    local side, verb =
        if event.kind == "becomes" then "after" else "before",
        if event.kind == "becomes" then "becomes" else "stops being"
    local post, class = names.find(d, event.what), names.class(d, event.what)
    if post and post.kind == "post" then
        local is_post = { "and", { "=", "$change.holder", draft.literal(post.at) }, `$change.{side}` }
        hooks.on_change(d, post.switch, is_post, `$change.{side}`, steps)
        return { words = `{verb} the {post.name}`, has = {}, post = post.name }
    elseif class then
        hooks.on_change(d, class, `$change.{side}`, "$change.holder", steps)
        return { words = `{verb} {wording.a(event.what)}`, has = {} }
    end
    local thing, value = names.value(d, event.what)
    if not thing or thing.at then
        draft.refuse(d, `the game does not know what it is to be "{event.what}"`)
    else
        hooks.on_change(d, thing.name, { "=", `$change.{side}`, value }, "$change.holder", steps)
    end
    return { words = `{verb} {value}`, has = {} }
end

-- The verbs that a word and its object stand for, this text's own first.
function triggers.verbs_meant(d: Draft, move: Tree, may_be_none: boolean?): ({ any }, string)
    local object = move.thing and wording.key(move.thing)
    for _, stem in if move.form then { move.form } else wording.stems(move.verb) do
        local found: { any } = {}
        for _, own in d.verbs do
            if table.find(own.words, stem) then
                table.insert(found, {
                    id = `{d.text.id}/{own.fields.name}`,
                    name = own.fields.name,
                    own = own,
                    slots = own.slots,
                })
            end
        end
        for _, word in
            { stem, if stem == "trade" or stem == "give" or stem == "transfer" then "@transfer" else nil }
        do
            for _, verb in names.verbs(d, word) do
                table.insert(found, verb)
            end
        end
        local fitting = {}
        for _, verb in found do
            if not object or wording.mentions(verb.name, object) then
                table.insert(fitting, verb)
            end
        end
        if #fitting > 0 or may_be_none and not object then
            return fitting,
                stem:gsub("^@", "") .. if object
                    then `{if move.article then ` {move.article}` else ""} {move.thing}`
                    else ""
        end
    end
    local written = `{move.verb or move.form}{if object then ` {move.thing}` else ""}`
    return draft.refuse(d, `the daemon knows no move called "{written}"`) or {}, written
end

function triggers.is_among(verbs: { any }): Formula
    local ids: { Formula } = { "list" }
    for _, verb in verbs do
        table.insert(ids, verb.id)
    end
    return { "among", "$id", ids }
end

local function doing(d: Draft, event: Tree, steps: Formula): Hook
    local verbs, words = triggers.verbs_meant(d, event)
    local does: { Formula }, has = { { "let", "who", "$actor" } }, {}
    local target: { Formula } = { "or" }
    for _, verb in verbs do
        if verb.own then
            verb.own.is_heeded = true
        end
        for _, slot in verb.slots do
            table.insert(target, if slot.is_person then `$said.{slot.name}` else nil)
        end
    end
    if event.target then
        if #target == 1 then
            draft.refuse(d, `nobody is named when a player does that`)
        end
        local class, tests, noun = people.description(d, event.target, "$target")
        table.insert(does, { "let", "target", target })
        steps = { "if", draft.all { { "is", "$target", class }, table.unpack(tests) }, steps }
        (d.scope :: Scope).other = { one = "$target", words = "the other player" }
        words ..= ` {wording.a(noun):gsub("^an other", "another")}`
    elseif event.proposal then
        table.insert(does, { "let", "proposal", "$said.proposal" })
        steps, has = { "if", "$proposal", steps }, { "proposal" }
        words ..= " a proposal"
    end
    -- Buying three at once is buying three times.
    table.insert(does, { "each", "round", { "count_to", { "or", "$said.count", 1 } }, steps })
    draft.declare(d, "on", { event = "after act", applies = triggers.is_among(verbs), does = does })
    return { words = `does "{words:gsub("%s+", " ")}"`, has = has }
end

-- Otherwise leaving and joining again would mint what the sentence gives.
local function only_first_joining(d: Draft, test: { Formula })
    local scope, key = d.scope :: Scope, { `joined for sentence {d.sentence}: `, "$change.holder" }
    draft.at_last(d, function()
        if scope.is_lucrative then
            table.insert(test, { "not", draft.recall(d, key) })
            table.insert(test, { "do", draft.remember(d, key, true), true })
            local earlier = draft.remember(d, { key[1], "$who" }, true)
            periods.at_start(d, { "each", "who", { "members", names.players(d) }, earlier })
            draft.say(d, "nobody counts who has played before, since this took effect")
        end
    end)
end

local function hook(d: Draft, event: Tree, steps: Formula): Hook
    local kind, class = event.kind, names.players(d)
    if kind == "joins" or kind == "leaves" then
        if event.registers then
            names.check_rule(d, "follow who registers")
        end

        local test = { "and", if kind == "joins" then "$change.after" else "$change.before" }
        hooks.on_change(d, class, test, "$change.holder", steps)
        if kind == "joins" and not event.is_guarded then
            only_first_joining(d, test)
        end
        return { words = kind, has = { if kind == "joins" then "newcomer" else "leaver" } }
    elseif kind == "becomes" or kind == "ceases" then
        return becoming(d, event, steps)
    elseif kind == "verb" then
        return doing(d, event, steps)
    elseif
        kind == "silent"
        and event.state
        and not (d.scope :: Scope).has.idling
        and lapses.is_of_the_state(d)
    then
        return lapses.staying(d, event, steps)
    elseif kind == "silent" then
        return lapses.omitting(d, event, steps)
    elseif kind == "streak" then
        return lapses.streak(d, event, steps)
    elseif kind == "wins" then
        names.check_rule(d, "follow who wins")
        hooks.listen(d, "won", { "let", "who", "$winner" }, steps)
        return { words = "wins", has = { "winner" } }
    elseif kind == "skipped" then
        periods.check_turns(d)
        hooks.listen(d, "turn skipped", { "let", "who", "$actor" }, steps)
        return { words = "has eir turn skipped", has = {} }
    elseif kind == "every" then
        local is_own = event.unit == "turn" and event.who
        local words = periods.each(
            d,
            periods.of(d, event),
            event.ending,
            if is_own then { "do", { "let", "who", "$actor" }, steps } else steps
        )
        return if is_own
            then { words = `{if event.ending then "ends" else "starts"} eir turn`, has = { "turn" } }
            else { words = words, has = {}, is_impersonal = true }
    end
    hooks.check_proposals(d)
    if kind == "proposes" and event.first then
        local period: periods.Period = if event.unit
            then periods.of(d, event)
            else { name = "game", stamp = 0 }
        local used, count = periods.tally(d, period, `first proposal {d.sentence}`, "$who")
        hooks.listen(
            d,
            "proposal submitted",
            hooks.AUTHOR,
            { "if", { "=", used, 0 }, { "do", count, steps } }
        )
        return { words = `makes eir first proposal of the {period.name}`, has = { "proposal" } }
    elseif kind == "proposes" then
        hooks.listen(d, "proposal submitted", hooks.AUTHOR, steps)
        return {
            words = if event.passive then "whenever a proposal is made" else "makes a proposal",
            has = { "proposal" },
            is_impersonal = event.passive,
        }
    elseif kind == "decided" then
        draft.settles(d, "kind")
        hooks.listen(d, "vote closed", hooks.AUTHOR, with_outcome(event, steps))
        local fate = `{OUTCOMES[event.outcome] or "is voted on"}{if event.unopposed
            then ` with no vote {SIDES[dissenters(event)]} it`
            else ""}`
        if event.everyone then
            fate ..= `, and every player{if event.but_author then " but its author" else ""} has voted {SIDES[event.everyone :: string]} it`
        end
        local is_own = event.who or event.by_author
        return {
            words = if is_own then `has a proposal that {fate}` else `whenever a proposal {fate}`,
            has = { "proposal", "tally" },
            is_impersonal = not is_own,
        }
    elseif event.of_another or event.of_own then
        local is_own = { "=", "$who", { "has", "$proposal", "Author" } }
        local found = hook(
            d,
            { kind = kind, side = event.side, outcome = event.outcome },
            { "if", if event.of_own then is_own else { "not", is_own }, steps }
        )
        found.words ..= if event.of_own then ", which is eir own" else " of another player's"
        return found
    elseif event.side or event.outcome then
        local is_for = { "=", "$adopted", event.side == "winners" }
        local voters: Formula = if event.side == "winners" or event.side == "losers"
            then { "if", is_for, "$supporters", "$opponents" }
            else `${event.side or "voters"}`
        local each = { "each", "who", voters, steps }
        local alone = { "if", { "=", { "size", voters }, 1 }, each }
        hooks.listen(d, "vote closed", with_outcome(event, if event.alone then alone else each))
        local fate = if event.outcome then `that {OUTCOMES[(event :: any).outcome]}` else "whose vote closes"
        return {
            words = `has {if event.alone then "alone " else ""}voted {SIDES[event.side :: string] or "on"} a proposal {fate}`,
            has = { "proposal", "tally", "several" },
        }
    end
    hooks.listen(d, "first vote", { "let", "who", "$voter" }, steps)
    return { words = "first votes on a proposal", has = { "proposal" } }
end

-- Has the scope's steps done at each of the events, for whoever fits `who`. Gives that in words.
function triggers.on(d: Draft, events: { Tree }, who: Tree?): string
    local scope, found, words = d.scope :: Scope, {} :: { Hook }, {}
    local guarded: { Formula } = { "if", true, scope.frames[1].steps }
    scope.they = { one = "$who", words = "that player" }
    for _, event in events do
        if event.omissions and #event.omissions > 1 and not event.omissions[1].stretch then
            draft.refuse(d, "it is not clear which of its parts the time belongs to")
        end
        for _, omission in event.omissions or { false } do
            table.insert(
                found,
                if omission then lapses.omitting(d, omission, guarded, who) else hook(d, event, guarded)
            )
            table.insert(words, found[#found].words)
        end
    end
    -- Only what every one of the events gives can be used.
    for _, fact in found[1].has do
        scope.has[fact] = true
        for _, other in found do
            scope.has[fact] = scope.has[fact] and table.find(other.has, fact) ~= nil
            if other.is_impersonal ~= found[1].is_impersonal then
                draft.refuse(d, "its events are too unlike; give each a sentence")
            end
        end
    end
    if found[1].is_impersonal then
        scope.they = nil
        return wording.listed(words, "or")
    end
    local is_in_turn = who and scope.has.turn and (who.q == "turn" or who.q == "the" and who.noun == "player")
    local subject: Tree = table.clone(not is_in_turn and who or { q = "a" })

    local post = subject.noun and names.find(d, subject.noun)
    if
        found[1].post
        and subject.that
        and (names.find(d, (subject :: any).that[1].what or "") or {}).name == found[1].post
    then
        subject.that = nil
    end
    if
        subject.q ~= "a"
        and subject.q ~= "each"
        and subject.q ~= "bare"
        and not (post and post.kind == "post")
    then
        draft.refuse(d, "it is not clear whom the event is about")
    end
    local is_former = post and post.name == found[1].post
    local class, tests, noun = people.description(d, if is_former then {} else subject, "$who")
    -- Whoever has just left is no longer a player, and may have left an office by leaving.
    if not (scope.has.leaver or found[1].post) or class ~= names.players(d) then
        table.insert(tests, 1, { "is", "$who", class })
    end
    guarded[2] = draft.all(tests)
    scope.they = {
        one = "$who",
        words = if scope.other then "the first player" else "that player",
        post = found[1].post or post and post.name,
    }
    return `whenever {if post and not is_former then `the {post.name}` else wording.a(noun)} {wording.listed(
        words,
        "or"
    )}`
end

-- Has the scope's steps done each time that a test comes true: for each player in "who", or else for the game.
function triggers.on_truth(d: Draft, class: string?, test: Formula, words: string, is_first: boolean?)
    local scope = d.scope :: Scope
    -- Its key has no figures, so that amending one does not make an old truth new.
    d.truths += 1

    local steps, key =
        scope.frames[1].steps, { `{words:gsub("%d+", "#")} {d.truths}: `, if class then "$who" else "" }
    local was = draft.recall(d, key)
    local is_enough = type(test) == "table"
        and (test[1] == ">=" or test[1] == ">")
        and type(test[2]) == "table"
        and test[2][2] == "$who"
    scope.goal = if is_enough and type(test[3]) == "number" and test[3] > 0 then test[2][3] else nil
    local fresh = {
        "if",
        test,
        { "and", { "not", was }, { "do", draft.remember(d, key, true), true } },
        { "do", draft.remember(d, key, nil), false },
    }
    local look: Formula = { "if", fresh, steps }
    if class then
        local all = { "members", class }
        local earlier = { "those", "who", all, { "and", was, test } }
        look = {
            "do",
            { "let", "is_open", if is_first then { "=", { "size", earlier }, 0 } else true },
            { "each", "who", { "those", "who", all, fresh }, { "if", "$is_open", steps } },
        }
    end
    local watches = table.clone(scope.reads)
    if #watches == 0 then
        draft.refuse(d, "it does not say when that is to be checked")
    end
    if class then
        table.insert(watches, class)
    end
    draft.declare(d, "standing", { watches = watches, does = { look } })
    periods.at_start(d, look)
end

return triggers
