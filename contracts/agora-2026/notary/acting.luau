--!strict
-- Has a person act as if e had published a text, for promises and scheduled actions.

local texts = require("./texts")

local acting = {}

-- Set only while a text is acting: `{ cause, granted }`, with the promises that it has granted.
switch { name = "Acting", internal = true }

function acting.current(): { cause: Holder, granted: { Holder } }?
    return this().Acting
end

function acting.record_grant(promise: Holder)
    local current = this().Acting
    if current then
        table.insert(current.granted, promise)
        this().Acting = current
    end
end

local function act(text: string, person: Holder, cause: Holder)
    local outer = this().Acting
    this().Acting = { cause = cause, granted = if outer then outer.granted else {} }
    perform(text, person)
    this().Acting = outer and { cause = outer.cause, granted = this().Acting.granted }
end

acting.act = act

offer { name = "act", rules_only = true, run = act }

-- Why the text did not work, if it did not. Then none of it has been done.
function acting.try(text: string, person: Holder, cause: Holder): string?
    return attempt("notary.act", text, person, cause).refusal
end

-- Whether the game keeps another office, and has only what it has overheard of the Notary's records.
function acting.is_followed(): boolean
    local own = installed(this())
    return own ~= nil and own.followed
end

-- Whether the game keeps only the Notary's records, and the text touches none of them.
function acting.is_others_business(text: string): boolean
    local registrar = installed("registrar")
    local is_notarys_game = not acting.is_followed() and registrar ~= nil and registrar.followed
    return is_notarys_game
        and not texts.mentions(
            text,
            { "pledg", "promis", "contract", "party", "join", "leav", "cash", "schedul" }
        )
end

return acting
