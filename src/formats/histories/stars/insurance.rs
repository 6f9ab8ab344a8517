//! Parses all-in insurance. One line gives the terms, and other lines give the payments.

use super::super::Amount;
use super::super::text::words::{amount, begins, has};
use super::{Cause, StarsReplay};

/// A seat's insurance terms, and the payments made so far.
#[derive(Clone, Copy, Default)]
pub struct Policy {
    premium: Amount,
    cover: Amount,
    premium_paid: Amount,
    compensation: Amount,
}

/// Returns the sum of the amounts in text such as `premium ($0/$5/$0)`.
fn sum(text: &str) -> Amount {
    text.split(['(', '/']).filter_map(|part| Some(amount(part).ok()?.0)).sum()
}

impl StarsReplay<'_> {
    #[cold]
    pub(super) fn insure(&mut self, seat: usize, action: &str) -> Result<(), Cause> {
        self.policies.resize(self.hand.seats.len(), Policy::default());
        let policy = &mut self.policies[seat];
        match action.split_once(" for ").or_else(|| action.split_once(" FOR ")) {
            Some((premium, cover)) if has(premium, "premium (") => {
                (policy.premium, policy.cover) = (policy.premium + sum(premium), policy.cover + sum(cover))
            }
            _ if begins(action, "pay") => policy.premium_paid += sum(action),
            _ if has(action, "compensation") => policy.compensation += sum(action),
            _ if sum(action) == Amount::ZERO => {}
            _ => return Err("this line about insurance is not known".into()),
        }
        self.hand.seats[seat].insurance = policy.compensation - policy.premium_paid;
        if policy.premium_paid > policy.premium || policy.compensation > policy.cover + policy.premium {
            let name = self.names[seat].text;
            self.hand.contradict(format!("{name} pays or is paid more for insurance than its terms say"));
        }
        Ok(())
    }

    pub(super) fn premium_paid(&self, seat: usize) -> Amount {
        self.policies.get(seat).map_or(Amount::ZERO, |policy| policy.premium_paid)
    }
}
