--!strict
-- The time or the event at which a consequence follows.

local draft = require("./draft")
local lapses = require("./lapses")
local names = require("./names")
local periods = require("./periods")
local scoring = require("./scoring")
local triggers = require("./triggers")
local wording = require("./wording")

type Draft = draft.Draft
type Scope = draft.Scope
type Tree = draft.Tree

export type Parts = { times: { Tree }, conditions: { Tree }, others: { Tree }, clauses: { Tree } }

local occasions = {}

local THEY, ANYONE = { q = "they" }, { q = "a" }
-- Whom an event is about, where that is all that they mean.
local ROLES = { "author", "proposer" }

local function is_role(who: Tree?): boolean
    return who ~= nil and table.find(ROLES, wording.key(who.noun or "")) ~= nil and not who.that
end
occasions.is_role = is_role

-- "If it fails" is about the proposal of the sentence before, and so about the same player.
local function with_same_proposal(d: Draft, event: Tree, first: Tree): Tree
    local last: any, same = d.last_event, table.clone(event)
    local earlier: any = last and last.sentence >= d.sentence - 1 and last.event or {}
    if not table.find({ "votes", "decided", "proposes" }, earlier.kind :: string) then
        return event.is_it and draft.refuse(d, 'it is not clear which proposal is meant by "it"') or event
    end
    d.leans[d.sentence] = d.leans[d.sentence] or last.sentence < d.sentence;
    (d.scope :: Scope).fee = last.fee
    local subject = first.who or first.of and first.of.owner or THEY
    if not (table.find({ "they", "their", "that" }, subject.q) or subject.q == "a" and not subject.that) then
        return event
    elseif not last.who then
        draft.refuse(d, "it is not clear who is meant")
    elseif earlier.kind == "votes" then
        same = table.clone(earlier :: any)
        same.outcome, same.unopposed = event.outcome, event.unopposed
    end
    same.who, first.who = last.who, first.who and THEY
    return same
end

-- "If everyone votes for it" is one event, and not one for each of them.
local function of_all(d: Draft, event: Tree): Tree
    local who: any = event.who or {}
    local noun: string = who.noun or "player"
    if
        who.q == "each"
        and event.kind == "votes"
        and event.side
        and not who.that
        and not event.of_another
        and not event.of_own
        and names.class(d, noun) == "player"
        and table.find({ "supporters", "opponents" }, event.side :: string)
    then
        return { kind = "decided", outcome = event.outcome, everyone = event.side, but_author = who.other }
    elseif who.q == "each" and event.kind ~= "every" and event.kind ~= "joins" or who.other then
        draft.refuse(d, "it is not clear whom the event is about")
    elseif wording.key(noun) == "newcomer" and event.kind == "joins" then
        return { kind = "joins", registers = event.registers, who = ANYONE }
    end
    return event
end

-- A single gain or loss at the close of a vote is a point of scoring, which a later rule can replace.
function occasions.note_scoring(d: Draft, parts: Parts): boolean
    local last: any, first, is_instead = d.last_event, parts.clauses[1], false
    for _, with in parts.others do
        is_instead = is_instead or with.kind == "instead"
    end
    local deed = first.does and first.does[1] or first
    local lots, event = deed.lots or { deed }, last and last.sentence == d.sentence and last.event or {}
    local way = deed.way or (deed.kind == "gain" or deed.kind == "lose") and deed.kind
    local thing = way and names.find(d, lots[1].what or "Points")
    local is_single = #parts.clauses == 1
        and #(first.does or lots) == 1
        and #lots == 1
        and #parts.conditions == 0
    local is_theirs = first.who and (first.who.q == "they" or first.who.q == "that" or is_role(first.who))
    local is_general = event.outcome
        and not event.unopposed
        and not event.alone
        and not event.everyone
        and last.who
        and not (last :: any).who.that
    if not (thing and is_single and is_theirs and is_general) then
        return is_instead and draft.refuse(d, "it is not clear which earlier figure it replaces") or false
    end
    local whose = if event.kind == "votes" and not is_role(first.who)
        then event.side or "voters"
        else "author"
    local point = `the {thing.name} that its {whose} would {way} if it is {event.outcome}`
    scoring.set(d, point, if is_instead or deed.kind == "none" then "said" else nil)
    return true
end

-- Has the scope's steps done at that time. `first` is the first clause, whose subject may be the event's.
function occasions.at(d: Draft, time: Tree, first: Tree): string
    local scope, kind = d.scope :: Scope, time.kind
    local steps = scope.frames[1].steps
    if kind == "when" or time.own then
        local events = table.clone(time.events or { time })
        events[1] = if events[1].is_same then with_same_proposal(d, events[1], first) else events[1]
        events[1] = of_all(d, events[1])
        local who = events[1].who or time.who
        local is_personal = events[1].kind ~= "decided"
                and events[1].kind ~= "every"
                and not events[1].passive
                and not events[1].alone
            or events[1].by_author
        if who and (who.q == "they" or who.q == "their") or not who and is_personal then
            -- "A player gains 1 Gold when they vote."
            who, first.who = first.who, THEY
            who = if is_role(who) then nil else who
        end
        local is_someones = is_personal or events[1].alone or is_role(first.who)
        local last = {
            sentence = d.sentence,
            event = events[1],
            who = who or is_someones and ANYONE or nil,
            fee = scope.fee,
        }
        d.last_event = if #events == 1 then last :: any else nil
        if time.own and not events[1].who then
            events = { { kind = "every", unit = "turn", ending = time.ending, who = THEY } }
        end
        for place = 2, #events do
            if events[place].who and (events :: any)[place].who.q ~= "they" then
                draft.refuse(d, "its events are about different players; give each a sentence")
            end
        end
        return triggers.on(d, events, who)
    elseif kind == "date" then
        return periods.on_date(d, time, steps)
    elseif kind == "later" and first.kind == "skip" then
        scope.has.turn, scope.they = true, { one = "$who", words = "that player" }
        first.who = THEY
        return `whenever a player has not moved {lapses.turn_runs_out(d, time.stretch, steps)} into eir turn`
    elseif kind == "every" or kind == "limit" and time.times == "1" and (time.unit or time.stretch) then
        if time.stretch or time.unit == "hour" then
            return periods.each_stretch(d, time.stretch or time, steps)
        end
        local period = periods.of(d, time)
        if time.number then
            periods.each(d, period, true, { "if", { "=", period.stamp, tonumber(time.number) }, steps })
            return `at the end of {period.name} {time.number}`
        end
        return periods.each(d, period, time.ending, steps)
    end
    return draft.refuse(d, "it does not say when it happens") or ""
end

return occasions
