--!strict
-- What a word in a sentence stands for: something that the text declares, or that the game has.

local draft = require("./draft")
local wording = require("./wording")

type Draft = draft.Draft

-- `kind` is "asset", "switch", "post" or "account". A switch with `at` is the game's, and any other is each player's.
-- A post is held by whoever the `switch` of `at` names. `fields` is its declaration, if that is this text's.
export type Thing = any

local names = { GAME_CLASS = "game as a whole" }

local PLAYER_WORDS =
    { "player", "person", "people", "participant", "member", "party", "voter", "eligible voter", "citizen" }
local MONEY_WORDS = { "money", "balance", "wealth" }
-- Words for a thing that the game may have under another name.
local SYNONYMS: { [string]: string } = { score = "Points", health = "HP", hp = "Health" }

function names.meaning(d: Draft, words: string): any
    local key = words:lower()
    d.meanings[key] = d.meanings[key] or meaning(words)
    return d.meanings[key]
end

-- What this text declared before it was amended is its own to declare again, and no rule leans on a private contract.
local function is_visible(d: Draft, found: any): boolean
    return found ~= nil and found.source ~= d.text.id and found.authority
end

function names.players(d: Draft): string
    return if d.text.confined then `party to {d.text.holder}` else "player"
end

function names.player(d: Draft): string
    return if d.text.confined then "party" else "player"
end

local function as_thing(switch: any): Thing?
    local thing = table.clone(switch)
    thing.kind = "switch"
    thing.is_number = switch.type == "number" or switch.type == "decimal"
    thing.at = if switch.of == names.GAME_CLASS or switch.of == "game"
        then draft.GAME
        elseif not switch.of then switch.contract
        else nil
    if thing.at and switch.names_person then
        thing.kind, thing.switch = "post", switch.name
    end
    return if thing.at or switch.of_persons then thing else nil
end

local function holder_in(d: Draft, words: string, class: string): Holder?
    local holder = if names.meaning(d, class).class then find(words, class) else nil
    return if holder and holder["Declared By"] ~= d.text.id then holder else nil
end

-- As the game has it, whatever this text says.
function names.existing(d: Draft, words: string): Thing?
    local found = names.meaning(d, words)
    local asset = if is_visible(d, found.asset) then table.clone(found.asset) else nil
    if asset then
        asset.kind, asset.is_number = "asset", true
    end
    if asset and asset.is_exact then
        return asset
    end
    for _, switch in found.switches do
        if is_visible(d, switch) and as_thing(switch) then
            return as_thing(switch)
        end
    end
    local office, account = holder_in(d, words, "office"), holder_in(d, words, "account")
    if office then
        return { kind = "post", name = office, at = office, switch = "Holder" }
    elseif account then
        return { kind = "account", name = account }
    end
    -- In an act "Water" can be a Water Gnome, but a rule that says so may mean something new.
    local is_bare_kind = asset and wording.key(`{words} {asset.family}`) == wording.key(asset.name)
    return if is_bare_kind then nil else asset
end

local function currencies(d: Draft): { string }
    local found: { string } = {}
    for _, holder in flipped("Running") do
        for _, name in if holder.Running.id ~= d.text.id then holder.Running.currencies else {} do
            table.insert(found, name)
        end
    end
    for _, made in d.made do
        local thing = made[1] == "asset" and d.things[wording.key(made[2].name)]
        if thing and thing.is_currency then
            table.insert(found, thing.name :: string)
        end
    end
    return found
end

-- What "richest" compares: the one currency that the rules' sentences declare, or else Points.
function names.wealth(d: Draft): string
    local found = currencies(d)
    if #found > 1 then
        draft.refuse(d, `there are several currencies; name one, such as {found[1]}`)
    end
    return found[1] or "Points"
end

function names.find(d: Draft, words: string): Thing?
    local key = wording.key(words)
    local thing = d.things[key] or names.existing(d, words)
    local money = if not thing and table.find(MONEY_WORDS, key) then currencies(d) else {}
    local other = SYNONYMS[key] or #money == 1 and money[1]
    return thing or other and (d.things[wording.key(other)] or names.existing(d, other)) or nil
end

local NOTHING = { kind = "asset", name = "nothing", is_number = true }

-- An asset or a switch.
function names.thing(d: Draft, words: string): Thing
    local thing = names.find(d, words)
    if not thing then
        local name = wording.titled(words)
        local example = `Players start with 0 {name}.`
        local advice = if words:match("^%u") or words:match("^%a+s$") and not names.class(d, words)
            then `; if it is something to own, "{example}" would declare it`
            else ""
        draft.refuse(d, `no sentence that runs declares "{words}"{advice}`)
    elseif thing.kind ~= "asset" and thing.kind ~= "switch" then
        draft.refuse(d, `the {thing.name} is not an amount of anything`)
    else
        return thing
    end
    return NOTHING
end

-- A pattern for any of its names.
function names.pattern(thing: Thing): string
    return `({table.concat({ thing.name, table.unpack(thing.called or {}) }, "|")})`
end

function names.quantity(d: Draft, words: string): Thing
    local thing = names.thing(d, words)
    if not thing.is_number then
        draft.refuse(d, `{thing.name} is not a number`)
    end
    return thing
end

-- The one switch that can have a value, with the value as it is spelt there.
function names.value(d: Draft, words: string): (Thing?, string)
    local found: { { any } } = {}
    for _, made in d.made do
        for _, value in made[1] == "switch" and made[2].values or {} do
            if wording.key(value) == wording.key(words) then
                return d.things[wording.key(made[2].name)], value
            end
        end
    end
    for _, candidate in names.meaning(d, words).values do
        if is_visible(d, candidate.switch) and as_thing(candidate.switch) then
            table.insert(found, { as_thing(candidate.switch), candidate.value })
        end
    end
    if #found > 1 then
        draft.refuse(d, `"{words}" could be {wording.a(found[1][1].name)} or {wording.a(found[2][1].name)}`)
    end
    return found[1] and found[1][1], if found[1] then found[1][2] else words
end

function names.value_of(d: Draft, thing: Thing, words: string): string
    for _, value in thing.values or {} do
        if wording.key(value) == wording.key(words) then
            return value
        end
    end
    return draft.refuse(d, `"{words}" is not a possible {thing.name}`) or words
end

-- A class of persons, and what to call one of them.
function names.class(d: Draft, words: string): (string?, string)
    if table.find(PLAYER_WORDS, wording.key(words)) then
        return names.players(d), names.player(d)
    end
    local class = names.meaning(d, words).class
    local is_usable = is_visible(d, class) and class.of_persons
    return if is_usable then class.name else nil, wording.singular(words)
end

function names.refuse_stranger(d: Draft, noun: string): any
    local name = wording.titled(wording.singular(noun))
    local advice = if name:find(" ")
            or names.find(d, noun)
            or names.meaning(d, noun).class
            or noun == "newcomer"
        then ""
        else `; if that is any player, add "Players are known as {name}s."`
    return draft.refuse(d, `the game does not know who is meant by "{noun}"{advice}`)
end

-- The verbs of other contracts that start with a word, or have it as a tag or a form.
function names.verbs(d: Draft, word: string): { any }
    local found = {}
    for _, verb in names.meaning(d, word).verbs do
        if is_visible(d, verb) and not verb.unlisted then
            table.insert(found, verb)
        end
    end
    return found
end

-- The contract whose verb goes by a word. Having it among the words of a pattern is not enough.
function names.owner_of_verb(d: Draft, word: string): string?
    for _, verb in names.verbs(d, word) do
        if verb.name:match("^%S+") == word then
            return verb.contract
        end
    end
    return nil
end

-- The offer of that name, from whichever of the contracts the game has.
function names.offer(d: Draft, name: string, contracts: { string }): string?
    for _, id in contracts do
        names.meaning(d, id)
        local code = installed(id)
        if code and table.find(code.offers, name) then
            return `{id}.{name}`
        end
    end
    return nil
end

-- The text, this or another rule, whose prose has such a cue.
function names.in_prose(d: Draft, is_sought: (any, Sentence) -> any): Holder?
    local function has_cue(sentence: Sentence): boolean
        for _, cue in sentence.cues do
            if is_sought(cue, sentence) then
                return true
            end
        end
        return false
    end
    for _, holder in flipped("Running") do
        local record = holder.Running
        for place, mark in if record.id ~= d.text.id and not record.confined then record.marks else {} do
            if not mark.runs and has_cue(holder.Reading[place]) then
                return holder
            end
        end
    end
    for _, sentence in d.prose do
        if has_cue(sentence) then
            return d.text.holder
        end
    end
    return nil
end

function names.check_rule(d: Draft, deed: string)
    if d.text.confined then
        draft.refuse(d, `only a rule can {deed}, and this is a contract`)
    end
end

function names.check_power(d: Draft, thing: Thing)
    if (thing.secured or 0) > d.text.power then
        draft.refuse(
            d,
            `{thing.name} is secured at power {thing.secured}, and this rule has only {d.text.power}`
        )
    end
end

-- Who plays, proposes and votes is as secure as the voting itself.
function names.check_franchise(d: Draft)
    local secured = (names.find(d, "Voting Days") or {} :: any).secured
    names.check_power(d, { name = "the right to propose and vote", secured = secured })
end

-- `is_payers` is for an asset that leaves the party who is acting, or the contract itself.
function names.check_change(d: Draft, thing: Thing, is_payers: boolean?)
    if thing.derived then
        draft.refuse(d, `{thing.name} is worked out from other things`)
    elseif d.text.confined and not thing.fields and not (is_payers and thing.kind == "asset") then
        draft.refuse(d, `a contract changes only what it declares, and {thing.name} is not its own`)
    end
    if thing.name == "Votes" and not thing.fields then
        draft.refuse(d, 'it is not clear for how long; write "The Mayor has 2 votes."')
    elseif thing.name == "Citizenship" and not thing.fields then
        names.check_franchise(d)
    end
    names.check_power(d, thing)
    draft.concerns(d, thing.name)
    if d.scope then
        table.insert(d.scope.writes, thing.name :: string)
    end
end

-- The formula for how much of a thing someone has.
function names.amount(d: Draft, thing: Thing, holder: Formula?): Formula
    local watched: string = thing.family or thing.switch or thing.name
    if d.scope and not table.find(d.scope.reads, watched) then
        table.insert(d.scope.reads, watched)
    end
    return {
        "has",
        if thing.at then draft.literal(thing.at :: string) else holder or false,
        thing.switch or thing.name,
    }
end

return names
