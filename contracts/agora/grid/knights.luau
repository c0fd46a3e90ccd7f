--!strict
-- Sections I to III: the Wizard, the Knights, and their Alignment and HP.

local PARTY = "party to The Grid"

setting {
    name = "Wizard Objections",
    default = 3,
    min = 1,
    help = "How many objections stop a change of Wizard.",
}
setting {
    name = "Amendment Objections",
    default = 3,
    min = 1,
    help = "How many Knights stop the Wizard's amendment.",
}
setting { name = "Alignment Days", default = 7, min = 0, help = "The wait between two changes of Alignment." }
setting { name = "Full HP", default = 10, min = 1, help = "A Knight's HP at first, and at most." }

class { name = "knight", called = { "Knight of the Grid", "Knight", "KotG", "Knight of the Realm" } }
words {
    name = "alignment",
    values = { "Agora", "B" },
    aliases = { ["B Nomic"] = "B", ["Agora Nomic"] = "Agora" },
}

local function is_active_party(person: Holder?): boolean
    return person ~= nil and is(person, PARTY) and is(person, "citizen") and person.Activity == "Active"
end

switch {
    name = "Wizard",
    type = PARTY,
    accepts = function(person)
        return is_active_party(person)
    end,
    default = function(grid: Holder): Holder?
        return if is_active_party(grid.Founder) then grid.Founder else nil
    end,
}
switch { name = "Alignment", of = "knight", type = "alignment", default = "Agora" }
switch {
    name = "HP",
    of = "knight",
    called = { "Hit Points", "Health" },
    type = "number",
    min = 0,
    accepts = function(hp)
        return hp <= this()["Full HP"]
    end,
    default = function()
        return this()["Full HP"]
    end,
}
words { name = "life", values = { "Living", "Dead" }, aliases = { alive = "Living" } }
switch {
    name = "Life",
    of = "knight",
    type = "life",
    derived = function(knight)
        return if knight.HP > 0 then "Living" else "Dead"
    end,
}

-- The Knights are the parties other than the Wizard, and the contestmaster follows the Wizard.
local function muster_one(person: Holder)
    local grid = this()
    if person == grid.Wizard or not is(person, PARTY) then
        expel(person, "knight")
    elseif not is(person, "knight") then
        enrol(person, "knight")
        say(`{person} is a Knight of the Grid, at {person.Square} with {person.HP} HP.`)
    elseif person.HP > grid["Full HP"] then
        person.HP = grid["Full HP"]
    end
end

local function muster()
    local grid = this()
    if grid.Wizard and not is_active_party(grid.Wizard) then
        grid.Wizard = nil
    end
    for _, class in { "knight", PARTY } do
        for _, person in members(class) do
            muster_one(person)
        end
    end
    call("contests.appoint", grid.Wizard)
end

-- Only the contract itself, its founder and its Wizard bear on anyone else.
local function muster_after(changed: Holder)
    local grid = this()
    if changed == grid or changed == grid.Founder or changed == grid.Wizard then
        muster()
    else
        muster_one(changed)
    end
end

on { name = "first muster", event = "install", run = muster }
standing {
    name = "muster",
    watches = { PARTY, "Wizard", "Founder", "Activity", "citizen", "Full HP" },
    run = function(changes)
        for _, change in changes do
            muster_after(change.holder)
        end
    end,
}

-- "Agora" is the home nomic, whatever this game calls it.
local function nomic_of(knight: Holder): string
    local alignment: string = knight.Alignment
    return if alignment == "Agora" then nomics()[1] else alignment
end

local function was_sent_to(nomic: string): boolean
    local mail = message()
    return mail == nil or table.find(mail.nomics, nomic) ~= nil
end

local function mind_forum(person: Holder)
    if is(person, "knight") then
        if not was_sent_to(nomic_of(person)) then
            note(`{person} SHALL act in a public forum of eir Alignment, {person.Alignment}.`)
        end
    elseif person == this().Wizard then
        for _, nomic in nomics() do
            if not was_sent_to(nomic) then
                note(
                    `The Wizard SHALL act in the public fora of both nomics, and this was not sent to {nomic}'s.`
                )
            end
        end
    end
end

on {
    name = "the right forum",
    event = "before act",
    own = true,
    run = function(act)
        local grid, said = this(), act.said
        local is_ours = act.contract == grid or said.group == grid or said.holder == grid or said.pact == grid
        if is_ours and not said.method then
            mind_forum(act.actor)
        end
    end,
}

on {
    name = "a party leaves",
    event = "party left",
    run = function(left)
        if left.contract == this() then
            muster()
        end
    end,
}

action {
    name = "become a Knight",
    clause = "III",
    help = "Join The Grid, as a player of either nomic.",
    example = "I become a Knight of the Grid.",
    says = { "(become|enlist as) a (Knight [of the Grid]|KotG)" },
    by = "citizen",
    act = function(player)
        check(not is(player, PARTY), `{player} is already a party to The Grid`)
        enrol(player, PARTY)
    end,
}

action {
    name = "cease to be a Knight",
    clause = "III",
    help = "Leave The Grid. Your paint, Weapons and Stones go to the Lost and Found.",
    example = "I cease to be a Knight.",
    says = { "(cease to be|cease being|stop being) a (Knight [of the Grid]|KotG)" },
    by = "knight",
    tags = { "grave" },
    act = function(knight)
        expel(knight, PARTY)
        emit("party left", { actor = knight, contract = this() })
    end,
}

action {
    name = "change the Wizard",
    clause = "II",
    help = "Make an active party the Wizard, without {Wizard Objections} objections or with Party Consent.",
    example = "I intend, with Party Consent, to flip the Wizard to Ada.",
    says = {
        "@flip Wizard",
        "replace the Wizard with <value: person>",
        "(install|name|elect) <value: person> [as] [the] [new] Wizard [of The Grid]",
        "make <value: person> [the new] Wizard [of The Grid]",
    },
    by = PARTY,
    dependent = function(): { Way }?
        return {
            { method = "objection", n = this()["Wizard Objections"] },
            { method = "consent", n = 1, among = PARTY, called = { "Party", "parties", "member" } },
        }
    end,
    act = function(_, said)
        check(said.value ~= this().Wizard, `{said.value} is already the Wizard`)
        check(
            is_active_party(said.value),
            `the Wizard is an active party to The Grid, and {said.value or "nobody"} is not`
        )
        this().Wizard = said.value
    end,
}

offer {
    name = "amending",
    run = function(party: Holder): { Way }
        local ways: { Way } =
            { { method = "consent", among = PARTY, called = { "Party" }, unanimous = true } }
        if party == this().Wizard then
            local n = this()["Amendment Objections"]
            table.insert(
                ways,
                1,
                { method = "objection", n = n, among = "knight", called = { "KotG" } } :: Way
            )
        end
        return ways
    end,
}

action {
    name = "change Alignment",
    clause = "II",
    help = "Side with the other nomic, once in {Alignment Days} days. Your prizes are paid there.",
    example = "I change my Alignment to B.",
    says = { "@flip Alignment", "(align|realign|become aligned) [myself] (with|to) <value: alignment>" },
    by = "knight",
    act = function(knight, said)
        local alignment = said.value or "Agora"
        check((said.holder or knight) == knight, "a Knight changes only eir own Alignment")
        check(alignment ~= knight.Alignment, `{knight}'s Alignment is already {alignment}`)
        knight.Alignment = alignment
        check(table.find(nomics(), nomic_of(knight)), `this game has no nomic called {alignment}`)
        allow(knight, "change Alignment", { within = this()["Alignment Days"] * DAY })
    end,
}

local knights = { nomic_of = nomic_of }

function knights.must_be_alive(knight: Holder)
    check(knight.HP > 0, `{knight} is Dead, and must first heal or use a Rolling Stone`)
end

-- For the moves that a rule's sentences give to Knights.
offer { name = "check able", run = knights.must_be_alive }

function knights.must_be_wizard(person: Holder, deed: string)
    check(person == this().Wizard, `only the Wizard, who is {this().Wizard or "nobody just now"}, can {deed}`)
end

-- Pays for `number` of something whose price is in the settings "... Gnomes" and "... Notes".
function knights.pay_for(knight: Holder, said: Said, goods: string, number: number)
    local grid = this()
    pay(
        knight,
        said.payment,
        { Gnome = grid[`{goods} Gnomes`] * number, Note = grid[`{goods} Notes`] * number }
    )
end

-- Creates what the Knight named in eir own possession, at its price.
function knights.buy(knight: Holder, said: Said, goods: string)
    local total = 0
    for _, lot: Lot in said.what do
        check(
            (said.to or lot.owner or knight) == knight,
            `a Knight creates a {lot.family} only in eir own possession`
        )
        local number = lot.count or hold(`it does not say how many {lot.family}s`)
        check(number > 0, `name one {lot.family} or more`)
        total += number
    end
    knights.pay_for(knight, said, goods, total)
    for _, lot: Lot in said.what do
        grant(knight, lot.asset or lot.family, lot.count)
    end
end

return knights
