--!strict
-- Sentences that declare assets, switches, offices and accounts. They are taken before all others.

local draft = require("./draft")
local limits = require("./limits")
local names = require("./names")
local reading = require("./reading")
local scoring = require("./scoring")
local wording = require("./wording")

type Draft = draft.Draft
type Tree = draft.Tree

local things = {}

local MEASURES = { "score", "rating", "stat", "value", "total", "count", "level" }

local function is_free(d: Draft, name: string): boolean
    local taken = d.things[wording.key(name)] or names.existing(d, name)
    if not name:match("^[%w\128-\255][%w\128-\255 '-]*$") or #name > 40 then
        draft.refuse(d, `"{name}" cannot be a name`)
    elseif taken or names.class(d, name) then
        draft.refuse(d, `the game already has something called {if taken then taken.name else name}`)
    end
    return not d.fault
end

function things.add_name(d: Draft, thing: any, other: string?)
    if not other or d.things[wording.key(other)] == thing then
        return
    end
    local found = names.meaning(d, other)
    local is_taken = d.things[wording.key(other)]
        or names.existing(d, other)
        or found.asset and found.asset.source ~= d.text.id
    -- Within its own text it stands for the thing all the same.
    d.things[wording.key(other)] = d.things[wording.key(other)] or thing
    if is_taken then
        draft.say(d, `elsewhere, "{other}" keeps the meaning that it has`)
    else
        thing.called = thing.called or {}
        table.insert(thing.called, if thing.kind == "asset" then wording.singular(other) else other)
        if thing.fields then
            thing.fields.called = thing.called
        end
        draft.say(d, `"{other}" is another name for it`)
    end
end

local function keep(d: Draft, thing: any, tree: Tree, words: string): any
    d.things[wording.key(thing.name)], d.last_thing = thing, thing
    d.last_counted, thing.sentence = if thing.is_number then thing else d.last_counted, d.sentence
    draft.say(d, words)
    things.add_name(d, thing, tree.short)
    return thing
end

function things.new_asset(d: Draft, tree: Tree, is_currency: boolean?): any
    local name = wording.titled(wording.singular(tree.name))
    if not is_free(d, name) then
        return nil
    end
    local fields = draft.declare(
        d,
        "asset",
        { name = name, owners = { "person", "contract", "account" }, fixed = tree.fixed and true }
    )
    local thing =
        { kind = "asset", name = name, is_number = true, fields = fields, is_currency = is_currency }
    if not wording.titled(tree.name):match(`^{name:sub(1, -2):gsub("%p", "%%%0")}`) then
        fields.called = { wording.titled(tree.name) }
    end
    local words = `{name} is a new asset{if tree.fixed then ", which cannot be transferred" else ""}`
    return keep(d, thing, tree, words)
end

function things.set_default(d: Draft, thing: any, tree: Tree)
    if tree.n then
        thing.is_number, thing.fields.type, thing.fields.default = true, "number", tonumber(tree.n)
    elseif thing.values then
        thing.fields.default = names.value_of(d, thing, tree.value)
    else
        thing.wanted_default = tree.value
    end
end

function things.set_values(d: Draft, thing: any, listed: { Tree })
    local values = {}
    for _, item in listed do
        table.insert(values, wording.titled(item.value))
        thing.wanted_default = if item.default then item.value else thing.wanted_default
    end
    if thing.values or thing.is_number or #values < 2 then
        draft.refuse(d, `it is not clear what {thing.name} can be`)
    end
    thing.values, thing.fields.values, thing.fields.default = values, values, values[1]
    if thing.wanted_default then
        things.set_default(d, thing, { value = thing.wanted_default })
    end
end

function things.add_traits(d: Draft, thing: any, traits: { Tree })
    for _, trait in traits do
        local fields = thing.fields
        thing.is_number = thing.is_number or trait.numeric ~= nil
        fields.min = tonumber(trait.min) or trait.sign and 0 or fields.min
        fields.max = tonumber(trait.max) or fields.max
        if trait.values then
            things.set_values(d, thing, trait.values)
        elseif trait.n or trait.value then
            things.set_default(d, thing, trait)
        end
    end
end

local function described(thing: any): string
    local fields = thing.fields
    local bounds = `{if fields.min then `, at least {fields.min}` else ""}{if fields.max
        then `, at most {fields.max}`
        else ""}`
    local kind = if thing.values
        then wording.listed(thing.values :: { string }, "or")
        else `a whole number{bounds}`
    return `{kind}, and at first {fields.default or "nothing"}`
end

function things.new_switch(d: Draft, tree: Tree, name: string): any
    local class, noun = names.class(d, tree.noun or "player")
    if not class then
        return names.refuse_stranger(d, tree.noun)
    elseif not is_free(d, name) then
        return nil
    end
    local fields =
        draft.declare(d, "switch", { name = name, of = if tree.whole then names.GAME_CLASS else class })
    local thing: any = { kind = "switch", name = name, fields = fields, at = tree.whole and draft.GAME }
    d.things[wording.key(name)], d.last_thing = thing, thing
    local sentence = d.sentence
    draft.at_last(d, function()
        if thing.is_number then
            fields.type, fields.default = "number", fields.default or math.max(fields.min or 0, 0)
            local default = fields.default
            if default % 1 ~= 0 or default < (fields.min or default) or default > (fields.max or default) then
                draft.refuse(d, `{name} cannot start at {default}`)
            end
        elseif not thing.values or thing.wanted_default and not fields.default then
            draft.refuse(d, `it does not say what {wording.a(name)} is; add ", a number" or a list of values`)
        end
        d.words[sentence] = d.words[sentence] or {}
        local whose = if tree.whole then `The {name}` else `Each {noun}'s {name}`
        table.insert(d.words[sentence], 1, `{whose} is {described(thing)}`)
    end)
    things.add_name(d, thing, tree.short)
    return thing
end

local statements: { [string]: (Draft, Tree) -> () } = {}
things.statements = statements

function statements.asset(d: Draft, tree: Tree)
    for _, named in tree.several or { tree } do
        things.new_asset(
            d,
            { name = named.name, short = named.short, fixed = tree.fixed },
            not tree.fixed and not tree.is_item
        )
    end
end

function statements.switch(d: Draft, tree: Tree)
    local name = tree.name or tree.plural and wording.singular(tree.plural)
    -- "An Influence rating" is a number, called Influence.
    local stem, last = (name or ""):match("^(.+) (%l+)$")
    if stem and table.find(MEASURES, last :: string) then
        name, tree = stem, table.clone(tree)
        tree.numeric = "yes"
    end
    if not name then
        local values = {}
        for _, item in tree.traits[1].values do
            table.insert(values, wording.titled(item.value))
        end
        name = table.concat(values, " or ")
    end
    local thing = things.new_switch(d, tree, wording.titled(name):gsub(" Or ", " or "))
    if thing then
        things.add_traits(d, thing, { tree, table.unpack(tree.traits or {}) })
        -- "Belongs to one of three Houses" puts nobody in the first.
        if tree.plural and #tree.traits == 1 and not thing.wanted_default then
            thing.fields.default = nil
        end
    end
end

function statements.switches(d: Draft, tree: Tree)
    for _, attribute in tree.several do
        local traits = table.clone(attribute.traits or {})
        for _, trait in tree.traits or {} do
            table.insert(traits, trait)
        end
        statements.switch(
            d,
            { noun = tree.noun, name = attribute.name, short = attribute.short, traits = traits }
        )
    end
end

function statements.values(d: Draft, tree: Tree)
    local name = wording.titled(wording.singular(tree.name))
    local thing = d.things[wording.key(name)]
    if thing and thing.kind == "switch" then
        draft.say(d, `those are the values of {name}`)
    else
        thing = things.new_switch(d, tree, name)
        draft.at_last(d, function()
            if not thing.is_held then
                draft.refuse(d, `no sentence says that each player has {wording.a(name)}`)
            end
        end)
    end
    if thing then
        things.set_values(d, thing, tree.values)
    end
end

function things.new_holder(d: Draft, tree: Tree, class: string): any
    local name = wording.titled(tree.name)
    names.check_rule(d, `make {wording.a(class)}`)
    local holder, squatting = find(name), squatter(name)
    -- An office or account that a repealed rule left behind is simply taken up again.
    squatting = if squatting and not squatting["Declared By"] then squatting else nil
    local is_spare = not holder
        or squatting ~= nil
        or holder["Declared By"] ~= nil
            and (holder["Declared By"] == d.text.id or not is(holder, "office") and not is(holder, "account"))
    if not names.meaning(d, class).class then
        return draft.refuse(d, `this game has no {class}s`)
    elseif name == "Judge" and names.offer(d, "judges", { "suber" }) then
        return draft.refuse(d, "the daemon would go on choosing the Judge of a question as it does now")
    elseif not is_free(d, name) or not is_spare or name:match("%d") then
        return draft.refuse(d, `the name {name} is taken`)
    end
    local thing: any = if class == "office"
        then { kind = "post", name = name, at = name, switch = "Holder" }
        else { kind = "account", name = name }
    table.insert(d.holders, { name = name, class = class, thing = thing, evicts = squatting ~= nil })
    local loss = if is(squatting, "contract") then `, and the contract of that name ends` else ""
    return keep(
        d,
        thing,
        tree,
        if class == "office"
            then `the {name} is a new office, vacant at first{loss}`
            else `the {name} can own assets{loss}`
    )
end

function statements.office(d: Draft, tree: Tree)
    local post = tree.elected and names.find(d, tree.name) or things.new_holder(d, tree, "office")
    if post and tree.elected then
        if post.kind ~= "post" or not names.offer(d, "seat", { "polls" }) then
            draft.refuse(d, "this game has no elections for it; the officer can `nomicd install polls`")
        end
        limits.reserve(d, post, true)
        d.tries[d.sentence] = `I start an election for {post.name}.`
        draft.say(d, `the {post.name} is chosen by election`)
    end
end

function statements.account(d: Draft, tree: Tree)
    local is_declared = (d.things[wording.key(tree.name)] or {} :: any).kind == "account"
    if not (is_declared and tree.lots) then
        things.new_holder(d, tree, "account")
    end
end

statements["own-words"] = function(d: Draft, tree: Tree)
    names.check_rule(d, "give the game's words a meaning")
    for _, term in tree.terms do
        local key, class = wording.key(term.word), names.class(d, term.word)
        if if class then class ~= term.own else names.find(d, term.word) or names.value(d, term.word) then
            draft.refuse(d, `"{term.word}" has another meaning in this game`)
        elseif not key:match("^%a[%a-]+$") then
            draft.refuse(d, `the daemon can take only a single word for "{term.own}"`)
        end
        d.glossary[key] = if key == term.own then nil else term.own :: string
        local word = if key == term.own then "that" else `"{wording.titled(wording.singular(term.word))}"`
        draft.say(d, `in this rule and later ones, {word} means {wording.a(term.own)}`)
    end
end

-- A sentence that was read by the game's own words runs only while some rule defines them.
function things.check_terms(d: Draft, terms: { string })
    for _, key in terms do
        names.meaning(d, key)
        if reading.USUAL[key] and not d.text.confined then
            d.glossary[key] = d.glossary[key] or reading.glossary(d.text.id)[key] or reading.USUAL[key]
        elseif not (d.glossary[key] or reading.glossary(d.text.id)[key] or reading.USUAL[key]) then
            draft.refuse(d, `no rule now says what {wording.a(wording.titled(key))} is`)
        end
    end
end

statements.replacing = function(d: Draft, tree: Tree)
    for _, rule in tree.rules do
        scoring.displace(d, `Rule {rule.n}`)
    end
end

statements.precedence = function(d: Draft, tree: Tree)
    names.check_rule(d, "prevail over a rule")
    local rules: { string } = {}
    for _, rule in tree.rules or { { n = "*" } } do
        d.prevails[rule.n] = true
        table.insert(rules, if rule.n == "*" then "an earlier rule" else `Rule {rule.n}`)
    end
    draft.say(
        d,
        `where this and {wording.listed(rules, "or")} set one point of voting, turns or scoring, the daemon follows this`
    )
end

return things
