// Without validatorUrl: null, Swagger UI would ask a public service to check the schema.
SwaggerUIBundle({ url: "openapi.json", dom_id: "#api", deepLinking: true, validatorUrl: null });
