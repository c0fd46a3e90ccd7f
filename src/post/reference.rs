//! Outlook and Amazon SES replace the Message-ID of what they send, but keep its `References`. So each mail
//! ends that header with a stand-in for its own id, which replies, bounces and a list's copy then carry.

/// The id itself would make the mail its own parent in a threaded view.
const MARK: &str = "ref.";

pub fn stand_in(message_id: &str) -> String {
    format!("{MARK}{message_id}")
}

/// The Message-ID for which this is the stand-in.
pub fn referred(id: &str) -> Option<&str> {
    id.strip_prefix(MARK)
}
