//! The traits of `signature` for a message in pieces. Each gives the ordinary signature of the
//! whole, with an empty context.

use rand_core::TryCryptoRng;
use shake::Shake256;
use shake::digest::{ExtendableOutput, Update};
use signature::{
    DigestSigner, DigestVerifier, MultipartSigner, MultipartVerifier, RandomizedDigestSigner,
    RandomizedMultipartSigner, Result,
};

use crate::{
    ExternalMuScheme, Form, Scheme, Signature, Signing, SigningKey, StreamingScheme, VerifyingKey,
};

fn signing<'a, S: StreamingScheme>(
    key: &'a SigningKey<S, impl Form>,
    parts: &[&[u8]],
) -> Result<Signing<'a, S>> {
    let mut signing = key.start_sign(&[])?;
    parts.iter().for_each(|part| signing.update(part));
    Ok(signing)
}

impl<S: StreamingScheme, F: Form> MultipartSigner<Signature<S>> for SigningKey<S, F> {
    fn try_multipart_sign(&self, parts: &[&[u8]]) -> Result<Signature<S>> {
        Ok(signing(self, parts)?.finish()?)
    }
}

impl<S: StreamingScheme, F: Form> RandomizedMultipartSigner<Signature<S>> for SigningKey<S, F> {
    fn try_multipart_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        parts: &[&[u8]],
    ) -> Result<Signature<S>> {
        Ok(signing(self, parts)?.finish_with_rng(rng)?)
    }
}

impl<S: Scheme, F: Form> MultipartVerifier<Signature<S>> for VerifyingKey<S, F> {
    fn multipart_verify(&self, parts: &[&[u8]], signature: &Signature<S>) -> Result<()> {
        let mut check = self.start_verify(signature, &[])?;
        parts.iter().for_each(|part| check.update(part));
        Ok(check.finish()?)
    }
}

/// The mu of what `write` hashes: FIPS 204, Algorithms 2 and 7. Not [`MuHasher`](crate::MuHasher),
/// because code for the `ml-dsa` crate names the hasher's type.
fn mu<S: Scheme>(
    key: &VerifyingKey<S, impl Form>,
    write: impl Fn(&mut Shake256) -> Result<()>,
) -> Result<[u8; 64]> {
    const PURE_WITHOUT_CONTEXT: [u8; 2] = [0, 0];
    let (mut tr, mut mu) = ([0; 64], [0; 64]);
    Shake256::digest_xof(key.as_bytes(), &mut tr);
    let mut hasher = Shake256::default().chain(tr).chain(PURE_WITHOUT_CONTEXT);
    write(&mut hasher)?;
    hasher.finalize_xof_into(&mut mu);
    Ok(mu)
}

impl<S: ExternalMuScheme, F: Form> DigestSigner<Shake256, Signature<S>> for SigningKey<S, F> {
    fn try_sign_digest<W: Fn(&mut Shake256) -> Result<()>>(
        &self,
        write: W,
    ) -> Result<Signature<S>> {
        Ok(self.sign_mu(&mu(self.as_ref(), write)?)?)
    }
}

impl<S: ExternalMuScheme, F: Form> RandomizedDigestSigner<Shake256, Signature<S>>
    for SigningKey<S, F>
{
    fn try_sign_digest_with_rng<R: TryCryptoRng + ?Sized, W: Fn(&mut Shake256) -> Result<()>>(
        &self,
        rng: &mut R,
        write: W,
    ) -> Result<Signature<S>> {
        Ok(self.sign_mu_with_rng(rng, &mu(self.as_ref(), write)?)?)
    }
}

impl<S: ExternalMuScheme, F: Form> DigestVerifier<Shake256, Signature<S>> for VerifyingKey<S, F> {
    fn verify_digest<W: Fn(&mut Shake256) -> Result<()>>(
        &self,
        write: W,
        signature: &Signature<S>,
    ) -> Result<()> {
        Ok(self.verify_mu(&mu(self, write)?, signature)?)
    }
}
