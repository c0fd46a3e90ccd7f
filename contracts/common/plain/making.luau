--!strict
-- Decides which sentences of a text run, and makes the declarations for them.

local afterthoughts = require("./afterthoughts")
local bans = require("./bans")
local consequences = require("./consequences")
local draft = require("./draft")
local holdings = require("./holdings")
local implied = require("./implied")
local leeway = require("./leeway")
local names = require("./names")
local periods = require("./periods")
local procedure = require("./procedure")
local refinements = require("./refinements")
local scoring = require("./scoring")
local shorthands = require("./shorthands")
local things = require("./things")
local verbs = require("./verbs")
local wording = require("./wording")

type Draft = draft.Draft
type Tree = draft.Tree

-- `words` are a paraphrase of a sentence that runs, or why one does not. `hint` is a move to try, or a nearer wording.
export type Mark = { text: string, runs: boolean, words: string, hint: string? }
-- `declared` and `used` are the names that the text gives the game, and those that it takes from it.
export type Made = {
    declarations: { { any } },
    holders: { any },
    marks: { Mark },
    implied: { string },
    declared: { string },
    used: { string },
    currencies: { string },
    glossary: { [string]: string },
    scoring: { [string]: string },
}
-- Why each sentence is prose, by its place.
type Prose = { [number]: string }

local making = {}

local UNREAD = "the daemon does not understand all of its words"
local QUALIFIED = "it may be qualified"
local MOST_ADVISED = 6
local STATEMENTS: { [string]: (Draft, Tree, boolean) -> () } = {}
for _, module: any in
    {
        consequences,
        shorthands,
        holdings,
        afterthoughts,
        verbs,
        bans,
        procedure,
        refinements,
    }
do
    for kind, handler in module do
        STATEMENTS[kind] = handler
    end
end

local function cue(sentence: Sentence, field: string): any
    for _, found in sentence.cues do
        if found[field] then
            return found[field]
        end
    end
    return nil
end

local function only_declares(sentence: Sentence): boolean
    for _, part in if sentence.meaning then sentence.meaning.parts else { {} } do
        if not (things.statements[part.kind] or refinements[part.kind]) then
            return false
        end
    end
    return true
end

local function is_start(sentence: Sentence): boolean
    return sentence.meaning ~= nil and sentence.meaning.parts[1].kind == "start"
end

local function follow(d: Draft, sentences: { Sentence }, prose: Prose)
    local function each_part(work: (Tree, number) -> ())
        for place, sentence in sentences do
            d.sentence = place
            for _, part in if prose[place] or d.fault then {} else sentence.meaning.parts do
                work(part, place)
            end
        end
    end
    local last_things = {}
    each_part(function(part: Tree, place: number)
        if things.statements[part.kind] then
            things.statements[part.kind](d, part)
            last_things[place] = d.last_thing
        end
    end)
    for place, sentence in sentences do
        d.sentence = place
        for _, part in if sentence.meaning and not d.fault then sentence.meaning.parts else {} do
            -- Doubt about how much players start with must not destroy what they have.
            if not prose[place] or part.kind == "start" and prose[place]:match(`^{QUALIFIED}`) then
                d.last_thing = nil
                implied.declare(d, part, sentences[place - 1])
                last_things[place] = d.last_thing or last_things[place]
            end
        end
    end

    d.last_thing = nil
    local is_alone, is_headed = true, false

    for place, sentence in sentences do
        local earlier = sentences[place - 1]
        d.sentence, d.last_thing = place, last_things[place] or d.last_thing
        -- Under "Every Monday", a sentence with no time of its own is not meant just once.
        is_headed = is_headed
            or prose[place] ~= nil and cue(sentence, "times") ~= nil and not sentence.text:match("[.!?]$")
        is_alone = (is_alone or earlier.paragraph ~= sentence.paragraph) and not is_headed

        if d.fault then
            return
        elseif prose[place] then
            if d.scope and d.scope.verb then
                d.scope.verb.is_doubted = true
            end
            d.scope = if cue(sentence, "bears") == "nothing" then d.scope else nil
            is_alone = false
            continue
        elseif sentence.is_item then
            d.leans[place] = true
        end
        local parts = sentence.meaning.parts
        is_alone = is_alone and not sentence.meaning.label
        things.check_terms(d, (sentence :: any).terms or {})
        for index, part in parts do
            -- "Every Monday, A, and B" leaves unclear how far its time reaches.
            local is_apart = if parts[1].kind == "consequence"
                then part.kind ~= "consequence"
                else (part.kind == "permission" or part.kind == "ban") and not part.with
            if index > 1 and parts[1].with and is_apart then
                draft.refuse(d, "it is not clear how far its opening words reach; make two sentences of it")
            elseif STATEMENTS[part.kind] and not d.fault then
                -- In "The first to 25 wins, and all scores are reset", the second goes on from the first.
                if index > 1 and d.scope and part.kind == "consequence" and not part.with then
                    part = table.clone(part)
                    part.joint = "and"
                end
                STATEMENTS[part.kind](d, part, is_alone and not sentence.is_item)
            end
            local is_timed = part.with and part.with[1].kind ~= "enactment"
            is_alone = is_alone and not (part.kind == "first" or part.kind == "permission" or is_timed)
        end
    end
    for _, check in d.last_checks do
        if not d.fault then
            check()
        end
    end
end

-- A sentence that does not run takes with it those that it may qualify or govern. True if it took any.
local function spread(sentences: { Sentence }, prose: Prose, d: Draft, leans: { [number]: boolean }): boolean
    local has_spread = false
    local function stop(place: number, reason: string)
        if sentences[place] and not prose[place] and not only_declares(sentences[place]) then
            prose[place], has_spread = reason, true
        end
    end
    for place = #sentences, 1, -1 do
        local sentence, earlier = sentences[place], sentences[place - 1]
        local bears = cue(sentence, "bears")
        if not prose[place] or bears == "nothing" then
            continue
        end
        local opening = sentence.text:match("^%S+%s*%S*%s*%S*%s*%S*")
        local qualified = `{QUALIFIED} by "{opening}...", which does not run`
        for other, rival in sentences do
            local is_near = rival.paragraph == sentence.paragraph
            local is_before = other < place and earlier and rival.paragraph == earlier.paragraph
            local is_led = cue(sentence, "governs")
                and other > place
                and (rival.paragraph <= sentence.paragraph + 1 or sentence.text:match(":$"))
            local is_contested = false
            for _, found in sentence.cues do
                is_contested = is_contested
                    or table.find(d.matters[other] or {}, found.matter :: string) ~= nil
            end
            if bears == "rule" or bears == "paragraph" and is_before or is_led or is_contested then
                stop(other, qualified)
            elseif
                other == place - 1
                and ((bears == "sentence" or cue(sentence, "tightens")) and is_near or leans[place])
            then
                stop(other, qualified)
            elseif cue(sentence, "restricts") and cue(sentence, "points") and is_near and other < place then
                stop(other, qualified)
            elseif cue(sentence, "restricts") and d.topics[other] and not is_start(rival) then
                local is_verb = d.tries[other] ~= nil

                for _, topic in d.topics[other] do
                    local is_thing = d.things[wording.key(topic)] or names.existing(d, topic)
                    local is_named = (
                        is_near and not is_verb
                        or is_verb and not is_thing
                        or is_verb and topic == d.objects[other] and is_near
                    ) and wording.mentions(sentence.text, topic)
                    if is_named then
                        stop(other, qualified)
                    end
                end
            end
        end
    end
    return has_spread
end

-- The Initial Set follows some of its sentences with another that starts "In mail and computer games".
local function is_for_the_table(sentences: { Sentence }, place: number): boolean
    local kind = sentences[place].meaning.parts[1].kind
    local later = sentences[place + 1]
    return (kind == "first" or kind == "turn-parts") and later ~= nil and cue(later, "by_mail") ~= nil
end

local function settle(text: draft.Text, sentences: { Sentence }, meanings: { [string]: any }): (Draft, Prose)
    local prose: Prose, leans: { [number]: boolean } = {}, {}
    local successor = scoring.successor(draft.new(text, meanings))
    for place, sentence in sentences do
        prose[place] = if not sentence.meaning
            then UNREAD
            elseif successor and not making.declares(sentence) then `{successor} has taken its place`
            elseif is_for_the_table(sentences, place) then "a later sentence is for games by mail"
            else nil
    end
    while true do
        local d = draft.new(text, meanings)
        d.sentences = sentences
        for place, sentence in sentences do
            if prose[place] then
                table.insert(d.prose, sentence)
            end
        end
        follow(d, sentences, prose)
        for place, does_lean in d.leans do
            leans[place] = does_lean
        end
        if d.fault then
            prose[d.fault.sentence] = d.fault.reason
        elseif not spread(sentences, prose, d, leans) then
            return d, prose
        end
    end
end

local function nearest(
    text: draft.Text,
    sentences: { Sentence },
    place: number,
    meanings: { [string]: any }
): string?
    for _, shorter in sentences[place].shortened do
        local trial = table.clone(sentences)
        trial[place] = table.clone(trial[place])
        trial[place].meaning = shorter.meaning
        local _, prose = settle(text, trial, meanings)
        if not prose[place] then
            return `Without "{shorter.without}" it would run: {shorter.text}`
        end
    end
    return sentences[place].example and `This wording would run: {sentences[place].example}`
end

local function sorted_keys(set: { [string]: any }): { string }
    local keys = {}
    for key in set do
        table.insert(keys, key)
    end
    table.sort(keys)
    return keys
end

local function result_of(d: Draft, marks: { Mark }): Made
    local declared: { [string]: boolean }, used: { [string]: boolean }, currencies =
        {}, {}, {} :: { [string]: boolean }
    local function note(list: { string }?)
        for _, name in list or {} do
            declared[name] = true
        end
    end
    for _, made in d.made do
        local kind, fields = made[1], made[2]
        if kind == "asset" or kind == "switch" then
            note { fields.name }
            note(fields.called)
            note(fields.values)
        elseif kind == "action" then
            note(fields.tags)
        end
    end
    for _, holder in d.holders do
        note { holder.name }
        holder.called, holder.thing = holder.thing.called, nil
    end
    note(sorted_keys(d.glossary))
    for point, how in d.scoring do
        note(if how == "replaces" then { point } else nil)
    end
    for _, thing in d.things do
        currencies[thing.name] = if thing.is_currency and not d.text.confined then true else nil
    end
    -- So that the texts which speak of a period are made again when prose about it comes or goes.
    for _, sentence in d.prose do
        note { cue(sentence, "period") and periods.counter(cue(sentence, "period")) }
    end
    for word in d.meanings do
        used[wording.key(word)] = true
    end
    return {
        declarations = d.made,
        holders = d.holders,
        marks = marks,
        implied = d.implied,
        declared = sorted_keys(declared),
        used = sorted_keys(used),
        currencies = sorted_keys(currencies),
        glossary = d.glossary,
        scoring = d.scoring,
    }
end

local function make(text: draft.Text, sentences: { Sentence }): Made
    local meanings = {}
    local d, prose = settle(text, sentences, meanings)
    local marks: { Mark }, advised = {}, 0
    for place, sentence in sentences do
        d.sentence = place
        if prose[place] then
            leeway.hold_for(d, sentence)
            advised += 1
            local hint = if advised <= MOST_ADVISED then nearest(text, sentences, place, meanings) else nil
            marks[place] = { text = sentence.text, runs = false, words = prose[place], hint = hint }
        else
            local words = table.concat(d.words[place] or {}, ". ")
            marks[place] = { text = sentence.text, runs = true, words = words, hint = d.tries[place] }
        end
    end
    leeway.let_transfer(d)
    return result_of(d, marks)
end

-- Anyone can write a contract, so no text may make this contract err. It is called through `attempt`.
offer { name = "make", rules_only = true, run = make }

-- Every sentence as prose, for a text of which nothing could be made.
function making.nothing(text: draft.Text, sentences: { Sentence }, reason: string): Made
    local marks: { Mark } = {}
    for place, sentence in sentences do
        marks[place] = { text = sentence.text, runs = false, words = reason }
    end
    return result_of(draft.new(text, {}), marks)
end

function making.declares(sentence: Sentence): boolean
    local first = sentence.meaning and sentence.meaning.parts[1]
    return first ~= nil and (things.statements[first.kind] ~= nil or is_start(sentence))
end

return making
