--!strict
contract {
    title = "Offices",
    interface = 1,
    summary = "The offices in whose name reports go out, and who holds them.",
    rule = "Offices",
    needs = { "players" },
}

setting {
    name = "Office Consent",
    type = "decimal",
    default = 1,
    min = 1,
    help = "The Agoran Consent that fills an office.",
}

class { name = "office" }
switch { name = "Holder", of = "office", type = "player", called = { "Officeholder" } }
switch { name = "II", of = "office", called = { "Interest Index" }, default = 1, min = 0, max = 3 }
switch { name = "Held Since", of = "office", type = "time", internal = true }
switch { name = "Candidates", of = "office", internal = true, keyed = true }

local function candidates(office: Holder): { Holder }
    local people: { any } = {}
    for _, candidacy in entries(office, "Candidates") do
        table.insert(people, candidacy.key)
    end
    return people
end

local function establish(name: string, short: string?)
    if not is(find(name, "office"), "office") then
        local office = create("office", name)
        if short and not find(short) then
            alias(office, short)
        end
    end
end

offer {
    name = "establish",
    rules_only = true,
    run = function(name: string, short: string?)
        establish(name, short)
    end,
}

on {
    name = "first offices",
    event = "install",
    run = function()
        establish("Registrar")
        establish("Personnel Director", "IADoP")
    end,
}

standing {
    name = "tenure",
    watches = { "Holder" },
    run = function(changes)
        for _, change in changes do
            local office = change.holder
            if is(office, "office") then
                office["Held Since"] = if office.Holder then now() else nil
                for _, candidate in candidates(office) do
                    set_entry(office, "Candidates", candidate, nil)
                end
            end
        end
    end,
}

local function is_attended(office: Holder): boolean
    return office.Holder ~= nil and office.Holder.Activity == "Active"
end

-- Refuses a player who cannot do an office's work.
offer {
    name = "exercise",
    rules_only = true,
    run = function(name: string, player: Holder, deputising: boolean?)
        local office = named(name)
        check(
            office.Holder == player or not is_attended(office),
            `that is for the {office}, who is {office.Holder}`
        )
        if deputising and office.Holder ~= player then
            emit("deputised", { deputy = player, office = office })
        end
    end,
}

-- A pattern's own articles may be left out, so this is how one insists on it: "I make no promises" is no act.
words { name = "definite article", values = { "the" } }

local POST = "(office|post|position|role) of"
local OFFICE = `[the {POST}] <office: each office>`
local THE_OFFICE = `<article: definite article> [new|{POST}] <office: each office>`

action {
    name = "resign",
    clause = "3",
    help = "Give up an office.",
    example = "I resign as Promotor.",
    says = {
        `(resign [as|from]|(step down|stand down) (as|from)) {OFFICE}`,
        `(vacate|relinquish) {OFFICE}`,
        "resign [from] (my|the) (office|post|position) [as|of] <office: office>",
        "resign [[from] my (office|post)]",
    },
    act = function(player, said)
        local held: { any } = {}
        for _, office in members("office") do
            if office.Holder == player and (said.office or office) == office then
                table.insert(held, office)
            end
        end
        check(
            #held > 0,
            if said.office then `{player} is not the {said.office}` else `{player} holds no office`
        )
        if #held > 1 then
            hold("it does not say which office")
        end
        held[1].Holder = nil
    end,
}

action {
    name = "stand",
    clause = "4",
    help = "Let another player put you in an office.",
    example = "I stand for Promotor.",
    says = {
        `(stand for|nominate myself (for|as)|accept (my|the) nomination (for|as)) {OFFICE}`,
        `(consent|agree) to (be|being|become|becoming|hold|holding) [made] {THE_OFFICE}`,
    },
    by = "player",
    act = function(player, said)
        check(not entry(said.office, "Candidates", player), `{player} already stands for {said.office}`)
        set_entry(said.office, "Candidates", player, true)
        say(`{player} stands for {said.office}. Any player can now install em with Agoran Consent.`)
    end,
}

local INSTALLING = {
    `(appoint|install|elect) <value: person> [as|to|in|into] [the new] {OFFICE}`,
    `(make|name) <value: person> [as] {THE_OFFICE}`,
    "replace <article: definite article> <office: office> with <value: person>",
    "replace <former: person> (as <office: office> with <value: person>|with <value: person> as <office: office>)",
}

local function install_in(office: Holder, player: Holder?, former: Holder?)
    check((former or office.Holder) == office.Holder, `{former} is not the {office}`)
    check(
        office.Holder ~= player,
        if player then `{player} is already the {office}` else `{office} is already vacant`
    )
    office.Holder = player
end

local function nominee(actor: Holder, said: Said): Holder?
    return if said.switch then said.value else said.value or actor
end

action {
    name = "take office",
    clause = "4",
    help = "Take a vacant office by announcement. With Agoran Consent, put yourself or a candidate in any office.",
    example = "I intend, with Agoran Consent, to make Bo the Promotor.",
    says = {
        `(become [the {POST}]|(assume|take [up]) [the] {POST}|take over as) <office: each office>`,
        "@flip Holder of office",
        table.unpack(INSTALLING),
    },
    by = "player",
    dependent = function(actor: Holder, said: Said): { Way }?
        local ways: { Way } = { { method = "consent", n = this()["Office Consent"] } }
        if (said.office or said.holder).Holder == nil and nominee(actor, said) == actor then
            table.insert(ways, { method = "announcement" } :: Way)
        end
        return ways
    end,
    act = function(actor, said)
        local office, player = said.office or said.holder, nominee(actor, said)
        if player then
            check(player.Activity == "Active", `{player} is on hold`)
            check(
                player == actor
                    or table.find(said.supporters or {}, player)
                    or entry(office, "Candidates", player),
                `{player} has not consented; e can support the intent, or write "I stand for {office}."`
            )
        end
        install_in(office, player, said.former)
    end,
}

local REMOVING = "(remove|dismiss|oust) <former: person> (as|from) [the (office|post) of] <office: office>"

action {
    name = "remove",
    clause = "4",
    help = "With Agoran Consent, leave an office vacant.",
    example = "I intend, with Agoran Consent, to remove Bo as Promotor.",
    says = { REMOVING },
    by = "player",
    dependent = function(): { Way }?
        return { { method = "consent", n = this()["Office Consent"] } }
    end,
    act = function(_, said)
        install_in(said.office, nil, said.former)
    end,
}

instruction {
    name = "appoint",
    clause = "4",
    help = "Put a player in an office, or take em out of it.",
    example = "Make Bo the Promotor.",
    says = {
        REMOVING,
        "^<value: person> (becomes|is made|is [hereby|now]) <office: office>",
        table.unpack(INSTALLING),
    },
    act = function(instrument, said)
        check(not is(instrument, "contract"), `{instrument} has no power over offices`)
        install_in(said.office, said.value, said.former)
    end,
}

report {
    name = "offices",
    title = "Offices",
    office = "Personnel Director",
    data = function()
        local offices = {}
        for _, office in members("office") do
            local since = office["Held Since"]
            table.insert(offices, {
                name = office,
                holder = office.Holder,
                since = since and date(since),
                ii = office.II,
                candidates = candidates(office),
            })
        end
        return { offices = offices }
    end,
}
