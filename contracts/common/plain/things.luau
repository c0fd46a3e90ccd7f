--!strict
-- Sentences that declare assets, switches, offices and accounts. They are taken before all others.

local draft = require("./draft")
local limits = require("./limits")
local names = require("./names")
local periods = require("./periods")
local wording = require("./wording")

type Draft = draft.Draft
type Tree = draft.Tree

local things = {}

-- Getting one of these means something that no asset would do.
local NO_ASSETS = string.split(
    "vote turn proposal rule rule-change win victory chance right time minute hour day week round player action move warning title role "
        .. "entry attempt go use number amount score power copy thing item asset say veto nothing name",
    " "
)

-- These mean someone whom the sentences around them have picked out.
local NO_POSTS = string.split(
    "proposer winner loser owner holder buyer seller target attacker defender victim newcomer",
    " "
)
-- A payment to one of these makes it an account.
local POTS = string.split("bank treasury pot jackpot kitty vault fund pool", " ")

local function is_nameable(words: string): boolean
    return not table.find(NO_ASSETS, wording.key(words:match("%S+$") or ""))
end

local function is_free(d: Draft, name: string): boolean
    local taken = d.things[wording.key(name)] or names.existing(d, name)
    if not name:match("^[%w\128-\255][%w\128-\255 '-]*$") or #name > 40 then
        draft.refuse(d, `"{name}" cannot be a name`)
    elseif taken or names.class(d, name) then
        draft.refuse(d, `the game already has something called {if taken then taken.name else name}`)
    end
    return not d.fault
end

local function add_name(d: Draft, thing: any, other: string?)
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
    d.last_counted = if thing.is_number then thing else d.last_counted

    draft.say(d, words)
    add_name(d, thing, tree.short)
    return thing
end

local function new_asset(d: Draft, tree: Tree, is_currency: boolean?): any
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

local function set_default(d: Draft, thing: any, tree: Tree)
    if tree.n then
        thing.is_number, thing.fields.type, thing.fields.default = true, "number", tonumber(tree.n)
    elseif thing.values then
        thing.fields.default = names.value_of(d, thing, tree.value)
    else
        thing.wanted_default = tree.value
    end
end

local function set_values(d: Draft, thing: any, listed: { Tree })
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
        set_default(d, thing, { value = thing.wanted_default })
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

local function new_switch(d: Draft, tree: Tree, name: string): any
    local class, noun = names.class(d, tree.noun or "player")
    if not class then
        return draft.refuse(d, `the game does not know who is meant by "{tree.noun}"`)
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
    add_name(d, thing, tree.short)
    return thing
end

local statements: { [string]: (Draft, Tree) -> () } = {}
things.statements = statements

function statements.asset(d: Draft, tree: Tree)
    for _, named in tree.several or { tree } do
        new_asset(
            d,
            { name = named.name, short = named.short, fixed = tree.fixed },
            not tree.fixed and not tree.is_item
        )
    end
end

function statements.switch(d: Draft, tree: Tree)
    local name = tree.name
    if not name then
        local values = {}
        for _, item in tree.traits[1].values do
            table.insert(values, wording.titled(item.value))
        end
        name = table.concat(values, " or ")
    end
    local thing = new_switch(d, tree, wording.titled(name):gsub(" Or ", " or "))
    for _, trait in if thing then { tree, table.unpack(tree.traits or {}) } else {} do
        local fields = thing.fields
        thing.is_number = thing.is_number or trait.numeric ~= nil
        fields.min = tonumber(trait.min) or trait.sign and 0 or fields.min
        fields.max = tonumber(trait.max) or fields.max
        if trait.values then
            set_values(d, thing, trait.values)
        elseif trait.n or trait.value then
            set_default(d, thing, trait)
        end
    end
end

function statements.values(d: Draft, tree: Tree)
    local name = wording.titled(wording.singular(tree.name))
    local thing = d.things[wording.key(name)]
    if thing and thing.kind == "switch" then
        draft.say(d, `those are the values of {name}`)
    else
        thing = new_switch(d, tree, name)
        draft.at_last(d, function()
            if not thing.is_held then
                draft.refuse(d, `no sentence says that each player has {wording.a(name)}`)
            end
        end)
    end
    if thing then
        set_values(d, thing, tree.values)
    end
end

local function new_holder(d: Draft, tree: Tree, class: string): any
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
    local post = tree.elected and names.find(d, tree.name) or new_holder(d, tree, "office")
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
        new_holder(d, tree, "account")
    end
end

-- Sentences that only imply a declaration, each with what it declares.

local function imply(d: Draft, words: string?, tree: Tree, is_stated: boolean?)
    if not words or names.find(d, words) or not is_nameable(words) then
        return
    end
    local key = wording.key(words)
    if is_stated or not d.text.implied or table.find(d.text.implied, key) then
        table.insert(d.implied, key)
        new_asset(d, { name = words, short = tree.short }, is_stated and not tree.is_single)
    end
end

local function is_new_post(d: Draft, words: string): boolean
    local found, key = names.meaning(d, words), wording.key(words)
    local is_known = names.find(d, words) or names.class(d, words) or found.class or #found.switches > 0
    return not is_known and key == words:lower() and not table.find(NO_POSTS, key) and not d.text.confined
end

-- After a new verb, "Each dig costs 2 Gold" is its price, and sells nothing.
local function follows_a_verb(earlier: Sentence?): boolean
    local parts = earlier and earlier.meaning and earlier.meaning.parts
    return parts ~= nil and (parts[#parts].move or {} :: any).kind == "verb"
end

local function imply_status(d: Draft, words: string, is_worked_out: boolean?)
    local value = wording.titled(words)
    local switch = not names.find(d, words)
        and not names.value(d, words)
        and new_switch(d, {}, `{value} Status`)
    if switch then
        switch.is_worked_out = is_worked_out
        set_values(d, switch, { { value = `Not {value}` }, { value = value } })
    end
end

function things.imply(d: Draft, tree: Tree, earlier: Sentence?)
    local kind, move = tree.kind, tree.move or {}
    draft.contains(tree, function(part: any)
        local to = type(part) == "table" and (part.to or part.payee)
        local name = type(to) == "table" and to.q == "the" and to.noun
        if name and table.find(POTS, wording.key(name)) and not names.find(d, name) then
            new_holder(d, { name = name }, "account")
        end
        -- "Jailed" can only be a state. "Mayor" might be an office.
        local state = type(part) == "table" and (part :: any).kind == "become" and (part :: any).what
        if state and state:match("^%u%l+ed$") then
            imply_status(d, state)
        end
        return false
    end)
    local doer = (kind == "permission" or kind == "appoints") and tree.who
    local post = doer and doer.q == "the" and doer.noun
    if post and post:match("^%u") and is_new_post(d, post) then
        new_holder(d, { name = post }, "office")
    end

    if kind == "start" then
        for _, lot in tree.lots do
            local is_signed = lot.n and (tonumber(lot.n.n) or 0) < 0
                or lot.what
                    and (wording.key(lot.what) == "score" or tree.is_figure and is_nameable(lot.what))
            if is_signed and not names.find(d, lot.what) then
                local switch = new_switch(d, {}, wording.titled(lot.what)) or { fields = {} } :: any
                switch.is_number, switch.fields.min = true, tree.is_figure and 0
            end
            imply(d, lot.what, { short = tree.short, is_single = lot.one }, true)
        end
    elseif kind == "sale" or kind == "costs" and not follows_a_verb(earlier) then
        imply(d, tree.bare or tree.goods.what, tree)
    elseif kind == "permission" and (move.kind == "buy" and not move.taking or move.kind == "pay") then
        local sale = move.move or move
        imply(d, if sale.kind ~= "verb" then sale.bare or sale.goods and sale.goods.what else nil, tree)
    elseif kind == "consequence" and tree.with and (tree :: any).with[1].kind == "enactment" then
        for _, clause in tree.effects do
            for _, deed in clause.does or { clause } do
                for _, lot in deed.kind == "gain" and deed.lots or {} do
                    imply(d, lot.what, tree)
                end
            end
        end
    elseif kind == "appoints" or kind == "permission" and move.kind == "appoint" then
        if not names.find(d, tree.office or move.office :: string) then
            new_holder(d, { name = tree.office or move.office }, "office")
        end
    elseif kind == "title" or kind == "drawn-office" then
        local post = names.find(d, tree.name) or new_holder(d, tree, "office")
        if post and post.kind == "post" then
            limits.reserve(d, post)
        end
    elseif kind == "status" then
        imply_status(d, tree.name, true)
    elseif kind == "period" then
        names.check_rule(d, "declare a period")
        local counter = new_switch(d, { whole = true }, periods.counter(tree.unit))
        if counter then
            set_default(d, counter, { n = 1 })
        end
    elseif kind == "one-each" or kind == "first-choice" then
        local thing = d.things[wording.key(tree.what)]
        if thing and thing.values then
            thing.is_held, thing.is_chosen = true, thing.is_chosen or kind == "first-choice"
            thing.fields.default = if thing.is_chosen then nil else thing.fields.default
        end
    end
end

-- Sentences that refine a declaration of the same text.

local refinements: { [string]: (Draft, Tree) -> () } = {}
things.refinements = refinements

local function own(d: Draft, words: string?, kind: string?): any
    local thing = if words then names.find(d, words) else d.last_thing
    if not thing or not thing.fields or (kind or thing.kind) ~= thing.kind then
        local name = if thing then thing.name else words or "that"
        return draft.refuse(d, `only the rule that declares {name} can say that of it`)
    end
    return thing
end

refinements["one-each"] = function(d: Draft, tree: Tree)
    local thing = own(d, tree.what, "switch")
    draft.say(d, `each player has one {thing and thing.name}`)
end

function refinements.default(d: Draft, tree: Tree)
    local thing = if tree.who then names.value(d, tree.value) else own(d, tree.what, "switch")
    if
        not thing
        or not thing.fields
        or (tree.who or {} :: any).that
        or not names.class(d, (tree.who or {} :: any).noun or "player")
    then
        draft.refuse(d, "it is not clear what starts so")
        return
    end
    thing.is_held = true
    set_default(d, thing, tree)
    draft.say(d, `{thing.name} starts as {(thing :: any).fields.default or ""}`)
end

function refinements.bound(d: Draft, tree: Tree)
    local least, most = tonumber(tree.min) or if tree.max then nil else 0, tonumber(tree.max)
    local thing = if tree.what then names.quantity(d, tree.what :: string) else d.last_thing
    if thing and thing.kind == "asset" and least == 0 then
        draft.say(d, `{thing.name} never goes below 0`)
        return
    elseif
        thing and thing.kind == "asset" and most
        or thing and not thing.fields and thing.is_number and not thing.at
    then
        -- Another rule's thing is put back within the bound whenever it strays.
        names.check_change(d, thing)
        local kept: { Formula } = { if most then "min" else "max", "$change.after", most or least }
        local is_player = { "is", "$change.holder", names.players(d) }
        local put = {
            "each",
            "change",
            "$changes",
            { "if", is_player, { "put", "$change.holder", thing.name, kept } },
        }
        kept[2] = { "has", "$change.holder", thing.name }
        draft.declare(d, "standing", { watches = { thing.name }, does = { put } })
    else
        thing = own(d, tree.what, "switch") or { fields = {}, name = "" }
        thing.is_number, thing.fields.min, thing.fields.max =
            true, least or thing.fields.min, most or thing.fields.max
    end
    draft.say(d, `{thing.name} stops at {most or least}`)
end

refinements["most-owned"] = function(d: Draft, tree: Tree)
    local sale = d.scope and (d.scope :: any).verb
    local thing = names.quantity(
        d,
        tree.what or sale and sale.goods or draft.refuse(d, "it does not say of what") or ""
    )
    draft.at_last(d, function()
        for _, verb in d.verbs do
            if verb.goods == thing.name then
                limits.require(
                    verb,
                    { "<", { "has", "$actor", thing.name }, tonumber(tree.most) },
                    `nobody can have more than {tree.most}`
                )
            end
        end
    end)
    local is_within = { "<=", { "+", { "has", "$to", thing.name }, "$count" }, tonumber(tree.most) }
    local refusal = {
        that = { "or", { "not", { "is", "$to", "player" } }, is_within },
        otherwise = `nobody can have more than {tree.most}`,
    }
    if not d.text.confined then
        draft.declare(
            d,
            "on",
            { event = "moving", applies = { "=", "$asset", thing.name }, requires = { refusal } }
        )
    end
    refinements.bound(d, { what = thing.name, max = tree.most })
end

function refinements.signed(d: Draft, tree: Tree)
    local thing = if tree.what then names.quantity(d, tree.what :: string) else d.last_thing
    if not thing or thing.kind ~= "switch" or (thing.fields or thing).min then
        draft.refuse(d, 'an asset cannot be negative; declare it with "Each player has a Karma, a number."')
    end
    draft.say(d, "it can be negative")
end

refinements["other-name"] = function(d: Draft, tree: Tree)
    local thing = own(d, tree.name)
    for _, other in if thing then { tree.also, tree.short } else {} do
        add_name(d, thing, other)
    end
    draft.say(d, `that is {thing and thing.name}`)
end

function refinements.owners(d: Draft, tree: Tree)
    local thing, class, noun = own(d, tree.what, "asset"), names.class(d, tree.noun)
    if thing then
        thing.fields.owners = { class or draft.refuse(d, `"{tree.noun}" is no class of players`) }
        draft.say(d, `only {wording.a(noun)} can own {thing.name}`)
    end
end

function refinements.fixed(d: Draft, tree: Tree)
    local thing = if tree.what then names.quantity(d, tree.what :: string) else d.last_thing
    if thing and thing.kind == "asset" and thing.fields then
        (thing :: any).fields.fixed = true
        draft.say(d, `{thing.name} cannot be transferred`)
    elseif thing and thing.kind == "asset" then
        limits.statements.ban(d, { moves = { { kind = "transfer", things = { { what = tree.what } } } } })
    else
        draft.refuse(d, "it is not clear which asset it means")
    end
end

return things
