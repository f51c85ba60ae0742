//! The signer of round 1 and AprèsSQI.
