//! SQIsign at level 1 for module.c.
//!
//! Every pointer is valid for the length that its type or the argument after it gives.

#[path = "../../common/rust/ffi.rs"]
mod ffi;

use core::ffi::{c_char, c_int, c_void};
use std::sync::LazyLock;

use sqisign_rs::mp::Rng;
use sqisign_rs::{Level1, PreparedPublicKey, PublicKey, Signature, SigningLevel};

use ffi::{bytes, status};

type PublicKeyBytes = [u8; 83];
type SecretKeyBytes = [u8; 270];
type SignatureBytes = [u8; 200];

/// `SigningKey` would work these out again from their constants whenever it reads a key.
static PARAMETERS: LazyLock<<Level1 as SigningLevel>::Params> = LazyLock::new(Level1::params);

/// `pqsb_random_fn`.
#[repr(transparent)]
struct Random(unsafe extern "C" fn(*mut u8, usize));

impl Rng for Random {
    fn fill(&mut self, out: &mut [u8]) -> bool {
        unsafe { self.0(out.as_mut_ptr(), out.len()) };
        true
    }
}

fn prepare(public_key: &PublicKeyBytes) -> Option<PreparedPublicKey<Level1>> {
    PublicKey::from_bytes(public_key).ok()?.prepare().ok()
}

fn accepts(key: &PreparedPublicKey<Level1>, signature: &[u8], message: &[u8]) -> bool {
    sqisign_verify::types::verify_bytes_prepared(key, message, signature).is_ok()
}

/// Repeats the choice that the crate makes at run time.
#[no_mangle]
extern "C" fn sqisign_backend() -> *const c_char {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("bmi2") && is_x86_feature_detected!("adx") {
        return c"x86-64 assembly".as_ptr();
    }
    c"portable".as_ptr()
}

#[no_mangle]
extern "C" fn sqisign_prepared_key_bytes() -> usize {
    size_of::<PreparedPublicKey<Level1>>()
}

#[no_mangle]
unsafe extern "C" fn sqisign_keygen(
    random: &mut Random,
    public_key: *mut PublicKeyBytes,
    secret_key: *mut SecretKeyBytes,
) -> c_int {
    status(|| {
        Level1::keygen(&PARAMETERS, random).is_some_and(|(public, secret)| {
            (*secret_key).copy_from_slice(&Level1::secret_key_to_bytes(
                &PARAMETERS,
                &secret,
                &public,
            ));
            (*public_key).copy_from_slice(&PublicKey::from_inner(public).to_bytes());
            true
        })
    })
}

#[no_mangle]
unsafe extern "C" fn sqisign_sign(
    random: &mut Random,
    signature: *mut SignatureBytes,
    signature_bytes: *mut usize,
    message: *const u8,
    message_bytes: usize,
    secret_key: &SecretKeyBytes,
) -> c_int {
    let message = bytes(message, message_bytes);
    signature_bytes.write(size_of::<SignatureBytes>());
    status(|| {
        Level1::secret_key_from_bytes(&PARAMETERS, secret_key)
            .and_then(|(secret, public)| {
                Level1::sign(&PARAMETERS, &public, &secret, message, random)
            })
            .map(|made| (*signature).copy_from_slice(&Signature::from_inner(made).to_bytes()))
            .is_some()
    })
}

#[no_mangle]
unsafe extern "C" fn sqisign_verify(
    _context: *mut c_void,
    signature: *const u8,
    signature_bytes: usize,
    message: *const u8,
    message_bytes: usize,
    public_key: &PublicKeyBytes,
) -> c_int {
    let (signature, message) = (
        bytes(signature, signature_bytes),
        bytes(message, message_bytes),
    );
    status(|| prepare(public_key).is_some_and(|key| accepts(&key, signature, message)))
}

#[no_mangle]
unsafe extern "C" fn sqisign_prepare(
    _context: *mut c_void,
    prepared: *mut PreparedPublicKey<Level1>,
    public_key: &PublicKeyBytes,
) -> c_int {
    status(|| prepare(public_key).map(|key| prepared.write(key)).is_some())
}

#[no_mangle]
unsafe extern "C" fn sqisign_verify_prepared(
    _context: *mut c_void,
    signature: *const u8,
    signature_bytes: usize,
    message: *const u8,
    message_bytes: usize,
    key: &PreparedPublicKey<Level1>,
) -> c_int {
    let (signature, message) = (
        bytes(signature, signature_bytes),
        bytes(message, message_bytes),
    );
    status(|| accepts(key, signature, message))
}
