//! The common mail hosts. Each entry gives the page of the host's that states its servers.

pub struct Host {
    pub name: &'static str,
    pub domains: &'static [&'static str],
    pub imap: &'static str,
    pub smtp: &'static str,
    /// It takes no password, only an OAuth2 token.
    pub oauth2: bool,
    pub advice: &'static str,
    pub page: &'static str,
}

pub const HOSTS: [Host; 4] = [
    Host {
        name: "gmail",
        domains: &["gmail.com", "googlemail.com"],
        imap: "imaps://imap.gmail.com:993",
        smtp: "smtps://smtp.gmail.com:465",
        oauth2: false,
        advice: "Gmail wants an app password, which needs 2-Step Verification.",
        page: "https://developers.google.com/gmail/imap/imap-smtp",
    },
    Host {
        name: "fastmail",
        domains: &["fastmail.com", "fastmail.fm"],
        imap: "imaps://imap.fastmail.com:993",
        smtp: "smtps://smtp.fastmail.com:465",
        oauth2: false,
        advice: "Fastmail wants an app password.",
        page: "https://www.fastmail.com/help/technical/servernamesandports.html",
    },
    Host {
        name: "icloud",
        domains: &["icloud.com", "me.com", "mac.com"],
        imap: "imaps://imap.mail.me.com:993",
        smtp: "smtp://smtp.mail.me.com:587",
        oauth2: false,
        advice: "iCloud wants an app-specific password.",
        page: "https://support.apple.com/en-us/102525",
    },
    Host {
        name: "outlook",
        domains: &["outlook.com", "hotmail.com", "live.com"],
        imap: "imaps://outlook.office365.com:993",
        smtp: "smtp://smtp-mail.outlook.com:587",
        oauth2: true,
        advice: "Outlook.com needs IMAP turned on in its settings, and a command that prints an OAuth2 token.",
        page: "https://support.microsoft.com/en-us/office/pop-imap-and-smtp-settings-8361e398-8af4-4e97-b147-6c6c4ac95353",
    },
];

pub fn names() -> Vec<&'static str> {
    HOSTS.iter().map(|host| host.name).collect()
}

pub fn called(name: &str) -> Option<&'static Host> {
    HOSTS.iter().find(|host| host.name.eq_ignore_ascii_case(name))
}

pub fn of_domain(domain: &str) -> Option<&'static Host> {
    HOSTS.iter().find(|host| host.domains.iter().any(|known| known.eq_ignore_ascii_case(domain)))
}
