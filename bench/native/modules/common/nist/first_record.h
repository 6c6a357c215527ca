/* Makes the first record of a scheme's known-answer file again, and compares it by its digest. */
#ifndef PQSB_NIST_FIRST_RECORD_H
#define PQSB_NIST_FIRST_RECORD_H

#include <stdbool.h>

#include "known_answers.h"
#include "pqsb_module.h"

/* Starts NIST's generator as it stands before the first record's keys, and writes that record's message. */
void start_first_record(uint8_t message[PQSB_NIST_MESSAGE_STEP]);

/* The stream of that generator. */
void first_record_random(uint8_t* out, size_t length);

/* `scheme` must draw from first_record_random(). Returns NULL, or what differed. */
const char* check_first_record(const pqsb_scheme* scheme, bool falcon_layout, const char* sha256_hex);

#endif
